package dev.sluice.load;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.SparkCommit;
import dev.sluice.error.SluiceException;
import dev.sluice.plan.Plan;
import dev.sluice.report.RunReport;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * What a run does to the table's rows.
 *
 * @param clears whether all the table's rows go
 * @param replaced the rows that go because an added one is their new form
 * @param deleted the rows that go for good
 * @param additions the rows that come
 */
public record Change(
        RunReport.Rows counts, boolean clears, Positions replaced, Positions deleted, List<Addition> additions) {
    /** The names of Delta's change data feed. */
    private static final String INSERT = "insert";

    private static final String UPDATE = "update_postimage";

    /**
     * Some rows to add.
     *
     * @param rows with the column {@link SparkCommit#CHANGE_TYPE}
     * @param unaltered the arrivals, if the rows are just those; their files may then go into the table as they are
     */
    public record Addition(
            long count,
            Supplier<Dataset<Row>> rows,
            @Nullable Arrivals unaltered) {
        /** Arrived rows, of which some replace a row and the others are new. */
        public static Addition of(Arrivals arrivals, Positions replacing) {
            return new Addition(
                    arrivals.count(),
                    () -> arrivals.rows()
                            .withColumn(
                                    SparkCommit.CHANGE_TYPE,
                                    functions.when(replacing.contain(), UPDATE).otherwise(INSERT)),
                    arrivals);
        }

        /** New forms of rows that the table has. */
        public static Addition updating(Holdings held, Positions rows, Map<String, Column> values) {
            return new Addition(
                    rows.count(),
                    () -> held.rows(rows)
                            .withColumns(values)
                            .withColumn(SparkCommit.CHANGE_TYPE, functions.lit(UPDATE)),
                    null);
        }

        public Addition altered(UnaryOperator<Dataset<Row>> alteration) {
            return new Addition(count, () -> alteration.apply(rows.get()), null);
        }
    }

    public Change {
        additions = additions.stream().filter(addition -> addition.count() > 0).toList();
    }

    /** The arrived rows take the place of all that the table has. */
    public static Change replacingAll(Delivery delivery) {
        Arrivals arrivals = delivery.arrivals();
        RunReport.Rows counts = new RunReport.Rows(
                0, arrivals.count(), 0, DataFile.liveRows(delivery.held().files()));
        return new Change(
                counts, true, Positions.none(), Positions.none(), List.of(Addition.of(arrivals, Positions.none())));
    }

    /** Counts what a comparison found, and the rows that are gone. */
    static RunReport.Rows counts(Arrivals arrivals, Diff diff, Positions gone) {
        long updated = diff.arrived(Diff.Verdict.FILLED, Diff.Verdict.CHANGED).count();
        return new RunReport.Rows(
                0, arrivals.count() - diff.arrived(Diff.Verdict.SAME).count() - updated, updated, gone.count());
    }

    /** An empty source is more often a lost grant or a wrong filter than the truth. */
    public void requireRowsToRemain(Delivery delivery, LoadMode mode) {
        Plan plan = delivery.plan();
        if (delivery.arrivals().count() > 0
                || counts.deleted() == 0
                || plan.options().allowEmpty()) {
            return;
        }
        if (clears
                || delivery.held()
                                .rows()
                                .filter(mode.live(plan.pipeline().sink()))
                                .count()
                        == counts.deleted()) {
            throw new SluiceException(
                    "The source shows no rows, so this run would empty a table that has " + counts.deleted()
                            + ". Check the filter, the grants and any row-level security, or run with --allow-empty.");
        }
    }

    public boolean isEmpty() {
        return additions.isEmpty() && counts.equals(RunReport.Rows.NONE);
    }
}
