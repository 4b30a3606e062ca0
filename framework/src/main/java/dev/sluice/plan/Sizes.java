package dev.sluice.plan;

import com.google.common.math.LongMath;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Table;
import java.math.RoundingMode;

/** Sizes that nobody should have to tune, from the width and number of the rows. */
final class Sizes {
    /** Each split costs a login and a Spark job. A larger one loses more when it must be read again. */
    private static final long SPLIT_BYTES = 256 << 20;

    private static final long SMALL_BYTES = 16 << 20;
    private static final long SMALL_ROWS = 100_000;

    /** Each split of a partial read repeats the search for its rows, which pays only if they are many. */
    private static final long SMALL_PART_ROWS = 500_000;

    private static final long SMALL_PART_BYTES = 100 << 20;

    private static final int MIN_SPLITS = 4;
    private static final int MAX_SPLITS = 2_000;
    private static final long FETCH_BYTES = 8 << 20;
    private static final int MAX_FETCH = 10_000;
    private static final int MAX_FETCH_OF_LARGE_VALUES = 100;

    private Sizes() {}

    static int splits(Subject subject, Reading reading, int maxReaders) {
        Integer asked = subject.pipeline().split().numPartitions();
        if (asked != null) {
            return asked;
        }
        long bytes = reading.estimatedRows() * rowBytes(subject);
        boolean small = reading.isWhole()
                ? reading.estimatedRows() < SMALL_ROWS && bytes < SMALL_BYTES
                : reading.estimatedRows() < SMALL_PART_ROWS && bytes < SMALL_PART_BYTES;
        if (bytes < SPLIT_BYTES) {
            return small ? 1 : MIN_SPLITS;
        }
        // Whole rounds of the splits that can run at once, so that the last round leaves no core idle.
        int atOnce = Math.min(maxReaders, Runtime.getRuntime().availableProcessors());
        long wanted = Math.max(MIN_SPLITS, bytes / SPLIT_BYTES + 1);
        return (int) Math.min(MAX_SPLITS, LongMath.divide(wanted, atOnce, RoundingMode.CEILING) * atOnce);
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
