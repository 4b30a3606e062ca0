package dev.sluice.delta;

import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Map;

/** All that a table is, apart from its rows. */
public record Layout(
        StructType schema, List<String> partitionBy, List<String> clusterBy, Map<String, String> properties) {
    public static final String DELETION_VECTORS = "delta.enableDeletionVectors";
    public static final String COLUMN_MAPPING = "delta.columnMapping.mode";
    static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";

    /** The layout of files that a read has staged. */
    public static Layout plain(StructType schema) {
        return new Layout(schema, List.of(), List.of(), Map.of());
    }

    public boolean hasDeletionVectors() {
        return isOn(DELETION_VECTORS) && canHaveDeletionVectors(schema);
    }

    /** With a column of this name, delta-spark fails to read any file that has a deletion vector. */
    public static boolean canHaveDeletionVectors(StructType schema) {
        return schema.fieldNames().stream().noneMatch("_metadata"::equalsIgnoreCase);
    }

    public boolean hasChangeDataFeed() {
        return isOn("delta.enableChangeDataFeed");
    }

    public boolean isAppendOnly() {
        return isOn("delta.appendOnly");
    }

    public boolean mapsColumns() {
        return !properties.getOrDefault(COLUMN_MAPPING, "none").equalsIgnoreCase("none");
    }

    /** The column's name in files, statistics and partition values. */
    public String physicalName(String column) {
        StructField field = schema.get(column);
        return mapsColumns() && field.getMetadata().get(PHYSICAL_NAME) instanceof String physical ? physical : column;
    }

    /** Whether Delta fills the column in when a write leaves it out. */
    public static boolean isComputed(StructField field) {
        return field.getMetadata().contains("delta.generationExpression")
                || field.getMetadata().contains("delta.identity.start");
    }

    private boolean isOn(String property) {
        return Boolean.parseBoolean(properties.get(property));
    }
}
