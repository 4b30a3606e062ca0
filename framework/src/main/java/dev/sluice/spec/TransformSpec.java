package dev.sluice.spec;

import java.util.Map;

/** Applied in this order. Each map keeps the spec's order; {@code add} maps a new column to its Spark SQL. */
public record TransformSpec(Map<Name, Mask> mask, Map<Name, Name> rename, Map<Name, Name> add) {
    public enum Mask {
        HASH,
        REDACT
    }
}
