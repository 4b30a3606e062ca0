package dev.sluice.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to read. Exactly one of {@code table} and {@code query} is set.
 *
 * @param maxConnections this pipeline's own cap, at most the connection's
 */
public record SourceSpec(
        @Nullable Name table,
        @Nullable Name query,
        @Nullable Name where,
        List<Name> columns,
        List<Name> exclude,
        Reader reader,
        int maxConnections) {
    public enum Reader {
        AUTO,
        DIRECT,
        SPARK
    }
}
