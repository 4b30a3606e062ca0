package dev.sluice.type;

import java.io.Serializable;

/** A named, typed column of a file. */
public record Field(String name, DeltaType type) implements Serializable {}
