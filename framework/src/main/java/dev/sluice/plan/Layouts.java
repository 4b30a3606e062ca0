package dev.sluice.plan;

import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Name;
import dev.sluice.spec.SinkSpec;
import dev.sluice.type.DeltaType;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The layout that a spec asks for. What the spec does not mention stays as the table has it. */
public final class Layouts {
    /** Delta takes a name with one of these only under column mapping. */
    private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");

    private Layouts() {}

    public static Layout next(Target target, StructType schema, Subject subject, boolean replacesRows) {
        SinkSpec sink = subject.pipeline().sink();
        Optional<Layout> existing = target.layout();
        Map<String, String> properties =
                new HashMap<>(existing.map(Layout::properties).orElse(Map.of()));
        if (existing.isEmpty() && subject.mode().matchesByKey() && Layout.canHaveDeletionVectors(schema)) {
            properties.put(Layout.DELETION_VECTORS, "true");
        }
        properties.putAll(sink.properties());
        if (schema.fieldNames().stream()
                .anyMatch(name -> NEEDS_MAPPING.matcher(name).find())) {
            properties.merge(
                    Layout.COLUMN_MAPPING, "name", (mode, name) -> mode.equalsIgnoreCase("none") ? name : mode);
        }
        boolean silent = sink.partitionBy().isEmpty() && sink.clusterBy().isEmpty();
        List<String> partitionBy =
                silent ? existing.map(Layout::partitionBy).orElse(List.of()) : columns(sink.partitionBy(), schema);
        List<String> clusterBy =
                silent ? existing.map(Layout::clusterBy).orElse(List.of()) : columns(sink.clusterBy(), schema);
        if (existing.isPresent() && !existing.get().partitionBy().equals(partitionBy) && !replacesRows) {
            throw new SluiceException(
                    "The table is partitioned by " + existing.get().partitionBy() + ", and the spec asks for "
                            + partitionBy + ". Run with --full-refresh to lay it out anew.");
        }
        if (existing.isPresent() && !existing.get().clusterBy().isEmpty() && !partitionBy.isEmpty()) {
            throw new SluiceException(
                    "The table is clustered, and Delta cannot partition such a table. Remove sink.partitionBy, or choose a new sink.");
        }
        if (!schema.fieldNames().containsAll(partitionBy)
                || !schema.fieldNames().containsAll(clusterBy)
                || partitionBy.size() == schema.length()) {
            throw new SluiceException("The table cannot be laid out by "
                    + (partitionBy.isEmpty() ? clusterBy : partitionBy) + " when its columns are " + schema.fieldNames()
                    + ". Set sink.partitionBy or sink.clusterBy to some of them.");
        }
        return new Layout(schema, partitionBy, clusterBy, properties);
    }

    /** Whether the spec asks for a setting that the table lacks, so that a run must commit even with no rows. */
    static boolean isDue(Layout existing, SinkSpec sink) {
        // Delta turns these into protocol, and does not keep them as properties.
        Predicate<Map.Entry<String, String>> kept =
                property -> !property.getKey().matches("delta\\.(feature\\..*|min(Reader|Writer)Version)");
        return !sink.properties().entrySet().stream()
                        .filter(kept)
                        .allMatch(existing.properties().entrySet()::contains)
                || differ(sink.partitionBy(), existing.partitionBy())
                || differ(sink.clusterBy(), existing.clusterBy());
    }

    private static boolean differ(List<Name> asked, List<String> has) {
        return !asked.isEmpty() && !asked.toString().equalsIgnoreCase(has.toString());
    }

    private static List<String> columns(List<Name> names, StructType schema) {
        List<String> columns = new ArrayList<>();
        for (Name name : names) {
            String column = name.among(schema.fieldNames());
            if (Schemas.typeOf(schema.get(column).getDataType())
                    .filter(type -> type.element() == null && !type.equals(DeltaType.BINARY))
                    .isEmpty()) {
                throw new InvalidSpecException(
                        name.at(),
                        "A table cannot be laid out by '" + column + "', which is "
                                + Schemas.describe(schema.get(column).getDataType()) + ". Choose another column.");
            }
            columns.add(column);
        }
        return columns;
    }
}
