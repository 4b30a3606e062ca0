package dev.sluice.plan;

import dev.sluice.source.ColumnType;
import dev.sluice.source.Table;

/** Sizes that nobody should have to tune, from the width and number of the rows. */
final class Sizes {
    private static final long SPLIT_BYTES = 100 << 20;
    private static final long SMALL_BYTES = 16 << 20;
    private static final long SMALL_ROWS = 100_000;

    /** Each split of a partial read repeats the search for its rows, which pays only if they are many. */
    private static final long SMALL_PART_ROWS = 500_000;

    private static final int MIN_SPLITS = 4;
    private static final int MAX_SPLITS = 2_000;
    private static final long FETCH_BYTES = 8 << 20;
    private static final int MAX_FETCH = 10_000;
    private static final int MAX_FETCH_OF_LARGE_VALUES = 100;

    private Sizes() {}

    static int splits(Subject subject, Reading reading) {
        Integer asked = subject.pipeline().split().numPartitions();
        if (asked != null) {
            return asked;
        }
        long bytes = reading.estimatedRows() * rowBytes(subject);
        boolean small = reading.isWhole()
                ? reading.estimatedRows() < SMALL_ROWS && bytes < SMALL_BYTES
                : reading.estimatedRows() < SMALL_PART_ROWS && bytes < SPLIT_BYTES;
        // A multiple of four, so that the last splits leave no core idle on the usual machines.
        return small ? 1 : (int) Math.min(MAX_SPLITS, (bytes / SPLIT_BYTES / MIN_SPLITS + 1) * MIN_SPLITS);
    }

    static int fetchSize(Subject subject) {
        Integer asked = subject.pipeline().connection().fetchSize();
        if (asked != null) {
            return asked;
        }
        boolean unmeasured = subject.table().bytes() == Table.UNKNOWN
                && subject.projection().columns().stream()
                        .anyMatch(column -> column.source().type().has(ColumnType.Trait.LARGE));
        return (int) Math.max(
                1, Math.min(unmeasured ? MAX_FETCH_OF_LARGE_VALUES : MAX_FETCH, FETCH_BYTES / rowBytes(subject)));
    }

    private static long rowBytes(Subject subject) {
        Table table = subject.table();
        return table.bytes() > 0 && table.estimatedRows() > 0
                ? Math.max(1, table.bytes() / table.estimatedRows())
                : subject.projection().fields().stream()
                        .mapToLong(field -> field.type().isBytes() ? 40 : 8)
                        .sum();
    }
}
