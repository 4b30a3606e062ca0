package dev.sluice.verify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.extract.Extracted;
import dev.sluice.extract.Extractor;
import dev.sluice.extract.Read;
import dev.sluice.load.Columns;
import dev.sluice.load.DeletedKeys;
import dev.sluice.load.Delivery;
import dev.sluice.load.LoadMode;
import dev.sluice.load.Positions;
import dev.sluice.plan.Deletes;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Projection;
import dev.sluice.plan.Subject;
import dev.sluice.report.VerifyReport;
import dev.sluice.report.VerifyReport.Keys;
import dev.sluice.report.VerifyReport.Status;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Source;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Wire;
import dev.sluice.spec.SinkSpec;
import dev.sluice.type.DeltaType;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Reads the whole source as a run would, and holds it against the table. */
public record Verifier(Supplier<SparkSession> spark, Plan plan, LoadMode mode) {
    private static final String PENDING = "pending";
    private static final int KEYS_SHOWN = 20;
    private static final Keys NONE = new Keys(0, List.of());

    /** {@code plan} reads everything, and its condition says which rows the next run will read. */
    public VerifyReport verify(Extractor extractor, Source source, boolean repair, long startMillis) {
        String flag = "CASE WHEN " + requireNonNullElse(plan.reading().condition(), "1 = 0") + " THEN 1 ELSE 0 END";
        Projection columns = plan.subject()
                .staged()
                .withWorking(
                        PENDING,
                        new SourceColumn(
                                PENDING, flag, ColumnType.of("int", DeltaType.INTEGER, Wire.NATIVE, "{}"), false));
        Extracted staged = extractor.extract(
                Read.once(plan, columns, plan.reading().rows(), plan.splits().conditions()));
        Delivery delivery = Delivery.of(spark, plan, staged, source);
        Column live = mode.live(plan.pipeline().sink());
        UnaryOperator<Dataset<Row>> deleted = deletedAmong(delivery, live, extractor);
        source.close();

        String name = plan.pipeline().name();
        Comparison found = Comparison.of(delivery, live).orElse(null);
        if (found == null) {
            return new VerifyReport(
                    name, Status.EQUAL, staged.rows(), 0, NONE, NONE, NONE, System.currentTimeMillis() - startMillis);
        }
        Dataset<Row> arrived = delivery.arrivals().rows();
        Positions gone = mirrorsDeletes() && !found.gone().isEmpty()
                ? Positions.of(deleted.apply(delivery.held().rows(found.gone())))
                : Positions.none();
        // The next run looks for deleted rows if the source's keys have changed.
        boolean deletesPend = plan.deletes() != null;
        Comparison faults = new Comparison(
                overdue(arrived, found.missing()),
                overdue(arrived, found.different()),
                found.outdated(),
                found.repeated(),
                deletesPend ? Positions.none() : gone);
        long pending = found.missing().count()
                - faults.missing().count()
                + found.different().count()
                - faults.different().count()
                + (deletesPend ? gone.count() : 0);

        Keys missing = keys(arrived, faults.missing());
        Keys different = keys(arrived, faults.different());
        Keys extra = keys(delivery.held().rows(), faults.gone().plus(faults.repeated()));
        Status status = missing.count() + different.count() + extra.count() == 0
                ? Status.EQUAL
                : repair ? Status.REPAIRED : Status.DIFFERENT;
        if (status == Status.REPAIRED) {
            new Repair(delivery, mode).commit(faults);
        }
        return new VerifyReport(
                name,
                status,
                staged.rows(),
                pending,
                missing,
                different,
                extra,
                System.currentTimeMillis() - startMillis);
    }

    /** A table that keeps deleted rows is right to have more than the source. */
    private boolean mirrorsDeletes() {
        return !mode.keepsRows() || plan.pipeline().sink().onDelete() != SinkSpec.OnDelete.KEEP;
    }

    /** Picks, among rows that were not read, those that the source has lost: one before {@code initialValue} may be there. */
    private UnaryOperator<Dataset<Row>> deletedAmong(Delivery delivery, Column live, Extractor extractor) {
        Subject subject = plan.subject();
        return mode.matchesByKey() && mirrorsDeletes() && !subject.scope().equals(subject.rows())
                ? requireNonNull(DeletedKeys.search(delivery, new Deletes(null, Map.of(), ""), live, extractor))
                : UnaryOperator.identity();
    }

    /** Those of some source rows that the next run will not read. */
    private Positions overdue(Dataset<Row> arrived, Positions rows) {
        return rows.isEmpty() || plan.reading().condition() == null
                ? rows
                : Positions.of(arrived.filter(rows.contain())
                        .filter(Columns.named(Projection.RESERVED + "_" + PENDING)
                                .equalTo(0)));
    }

    private Keys keys(Dataset<Row> side, Positions rows) {
        List<String> label = plan.subject().rowLabel();
        return rows.isEmpty()
                ? NONE
                : new Keys(
                        rows.count(),
                        side
                                .filter(rows.contain())
                                .orderBy(Columns.all(label))
                                .select(Columns.label(label))
                                .takeAsList(KEYS_SHOWN)
                                .stream()
                                .map(row -> row.getString(0))
                                .toList());
    }
}
