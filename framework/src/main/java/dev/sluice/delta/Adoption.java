package dev.sluice.delta;

import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.types.StructField;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a table can take Sluice's own files as they are. Only what is listed here is known to ask nothing more
 * of a writer; all else goes through Delta's own.
 */
public final class Adoption {
    private static final Set<String> FEATURES = Set.of(
            "appendOnly",
            "invariants",
            "checkConstraints",
            "generatedColumns",
            "changeDataFeed",
            "columnMapping",
            "deletionVectors",
            "timestampNtz",
            "clustering",
            "domainMetadata",
            "vacuumProtocolCheck");

    private static final Set<String> PROPERTIES = Set.of(
            "delta.appendOnly",
            "delta.enableChangeDataFeed",
            Layout.DELETION_VECTORS,
            Layout.COLUMN_MAPPING,
            KernelCommit.MAX_COLUMN_ID,
            "delta.checkpointInterval",
            "delta.logRetentionDuration",
            "delta.deletedFileRetentionDuration",
            "delta.enableExpiredLogCleanup");

    private static final Set<String> COLUMN_METADATA = Set.of("comment", KernelCommit.COLUMN_ID, Layout.PHYSICAL_NAME);

    private Adoption() {}

    /** {@code rewritesRows} says whether the commit both takes rows away and adds some. */
    public static boolean allows(@Nullable TableSnapshot base, Layout layout, boolean rewritesRows) {
        boolean knownFeatures = base == null
                || base.kernel().getProtocol().getImplicitlyAndExplicitlySupportedFeatures().stream()
                        .map(TableFeature::featureName)
                        .allMatch(FEATURES::contains);
        return knownFeatures
                && layout.properties().keySet().stream()
                        .allMatch(key -> !key.toLowerCase(Locale.ROOT).startsWith("delta.") || PROPERTIES.contains(key))
                && !(layout.hasChangeDataFeed() && rewritesRows)
                && layout.schema().fields().stream().allMatch(field -> isPlain(layout, field))
                && (!layout.mapsColumns() || namesAreFree(base, layout));
    }

    private static boolean isPlain(Layout layout, StructField field) {
        return field.isNullable()
                && Schemas.typeOf(field.getDataType()).isPresent()
                && COLUMN_METADATA.containsAll(field.getMetadata().getEntries().keySet())
                && layout.physicalName(field.getName()).equals(field.getName());
    }

    /** Our files use logical names. Once a column was dropped, a new one of its name would read its old values. */
    private static boolean namesAreFree(@Nullable TableSnapshot base, Layout layout) {
        int columns = base == null ? 0 : base.layout().schema().length();
        return "name".equals(layout.properties().get(Layout.COLUMN_MAPPING))
                && Integer.parseInt(layout.properties().getOrDefault(KernelCommit.MAX_COLUMN_ID, "0")) <= columns;
    }
}
