package dev.sluice.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows of a sink as text; a null cell is NULL. */
public record Preview(String name, List<String> columns, List<List<@Nullable String>> rows) {}
