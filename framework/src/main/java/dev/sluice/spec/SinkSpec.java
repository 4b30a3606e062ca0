package dev.sluice.spec;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and how to write. At least one of {@code path} and {@code table} is set.
 *
 * @param path an absolute local path, or a Hadoop path with a scheme
 * @param mode always set: the default is filled in
 */
public record SinkSpec(
        @Nullable String path,
        @Nullable String table,
        Name mode,
        List<Name> primaryKey,
        OnDelete onDelete,
        boolean evolvesSchema,
        List<Name> partitionBy,
        List<Name> clusterBy,
        Map<String, String> properties) {
    public enum OnDelete {
        KEEP,
        DELETE,
        MARK
    }
}
