package dev.sluice.verify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.error.SluiceException;
import dev.sluice.extract.Extracted;
import dev.sluice.extract.Extractor;
import dev.sluice.extract.Read;
import dev.sluice.load.Change;
import dev.sluice.load.ChangeWriter;
import dev.sluice.load.Columns;
import dev.sluice.load.Delivery;
import dev.sluice.load.LoadMode;
import dev.sluice.load.Positions;
import dev.sluice.load.Rules;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Projection;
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
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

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
        source.close();

        String name = plan.pipeline().name();
        Comparison found =
                Comparison.of(delivery, mode.live(plan.pipeline().sink())).orElse(null);
        if (found == null) {
            return new VerifyReport(
                    name, Status.EQUAL, staged.rows(), 0, NONE, NONE, NONE, System.currentTimeMillis() - startMillis);
        }
        Column pending = Columns.named(Projection.RESERVED + "_" + PENDING).equalTo(1);
        Dataset<Row> differing = found.missing().union(found.different());
        // A table that keeps deleted rows is right to have more; and the next run looks for deletes if keys have
        // changed.
        boolean mirrors = !mode.keepsRows() || plan.pipeline().sink().onDelete() != SinkSpec.OnDelete.KEEP;
        boolean deletesPend = plan.deletes() != null;
        long pendingRows =
                differing.filter(pending).count() + (deletesPend ? found.extra().count() : 0);
        Keys missing = keys(found.missing().filter(functions.not(pending)));
        Keys different = keys(found.different().filter(functions.not(pending)));
        Keys extra = mirrors && !deletesPend ? keys(found.extra()) : NONE;
        Status status = missing.count() + different.count() + extra.count() == 0
                ? Status.EQUAL
                : repair ? Status.REPAIRED : Status.DIFFERENT;
        if (status == Status.REPAIRED) {
            Positions surplus = extra.count() == 0 ? Positions.none() : Positions.of(found.extra());
            Delivery faults = found.suspects()
                    .without(Positions.of(found.suspects().arrivals().rows().filter(pending)))
                    .withAbsent(rows -> rows.filter(surplus.contain()));
            repair(mode.keepsRows() ? faults : delivery);
        }
        return new VerifyReport(
                name,
                status,
                staged.rows(),
                pendingRows,
                missing,
                different,
                extra,
                System.currentTimeMillis() - startMillis);
    }

    private void repair(Delivery faults) {
        if (plan.mustCommit()) {
            throw new SluiceException(
                    "The table lags behind its spec or the source's columns. Run the pipeline first, and then verify --repair.");
        }
        Rules.check(faults.arrivals(), plan);
        Change change = mode.change(faults);
        change.requireRowsToRemain(faults, mode);
        new ChangeWriter(plan, faults.held())
                .write(
                        change,
                        false,
                        requireNonNull(plan.target().saved())
                                .committedAs(plan.next().run(), plan.next().sequence()));
    }

    private Keys keys(Dataset<Row> rows) {
        long count = rows.count();
        List<String> label = plan.subject().rowLabel();
        return count == 0
                ? NONE
                : new Keys(
                        count,
                        rows.orderBy(Columns.label(label)).select(Columns.label(label)).takeAsList(KEYS_SHOWN).stream()
                                .map(row -> row.getString(0))
                                .toList());
    }
}
