package dev.sluice.load;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.extract.Extracted;
import dev.sluice.plan.CopiedColumn;
import dev.sluice.plan.Evolution;
import dev.sluice.plan.Layouts;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Subject;
import dev.sluice.source.Source;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * All that a load mode decides from.
 *
 * @param absent picks, among some of the table's rows, those that the source no longer has; null if none can be
 * @param retypes whether the table's columns change so that every file must be written again
 * @param now the one time that the run stamps rows with
 */
public record Delivery(
        Plan plan,
        Arrivals arrivals,
        Holdings held,
        Spellings spellings,
        @Nullable UnaryOperator<Dataset<Row>> absent,
        boolean retypes,
        Instant now) {

    /** Settles the table's next layout, and the keys of the rows read. May ask the source how it compares keys. */
    public static Delivery of(Supplier<SparkSession> spark, Plan plan, Extracted staged, Source source) {
        Subject subject = plan.subject();
        Arrivals arrivals = new Arrivals(spark, plan, staged);
        List<StructField> incoming = new ArrayList<>(arrivals.schema().fields());
        incoming.addAll(
                Schemas.of(subject.mode().ownColumns(plan.pipeline().sink())).fields());
        Evolution evolution = Evolution.of(plan.target(), new StructType(incoming), plan.replacesSchema(), subject);
        Layout layout = Layouts.next(plan.target(), evolution.schema(), subject, plan.replacesRows());
        boolean repartitions = plan.target()
                .layout()
                .filter(old -> !old.partitionBy().equals(layout.partitionBy()))
                .isPresent();
        boolean purges = !Layout.canHaveDeletionVectors(layout.schema())
                && plan.target().files().stream().anyMatch(file -> file.deleted() != null);
        Holdings held = new Holdings(spark, plan.target(), layout);

        Spellings spellings = Spellings.exact(subject.key());
        if (subject.mode().matchesByKey()) {
            boolean meetsOldRows = !held.files().isEmpty()
                    && (!plan.replacesRows()
                            || !subject.mode()
                                    .ownColumns(plan.pipeline().sink())
                                    .isEmpty());
            if (arrivals.count() > 0 && (meetsOldRows || !subject.key().isUnique())) {
                spellings = Spellings.find(subject, arrivals, meetsOldRows ? held : held.withoutRows(), source);
            }
            arrivals = subject.key().isUnique() ? arrivals : Duplicates.settle(arrivals, subject, spellings);
        }
        Delivery delivery = new Delivery(
                plan, arrivals, held, spellings, null, evolution.retypes() || repartitions || purges, Instant.now());
        return plan.replacesRows() ? delivery.withAbsent(delivery::notArrived) : delivery;
    }

    public Delivery withAbsent(@Nullable UnaryOperator<Dataset<Row>> picker) {
        return new Delivery(plan, arrivals, held, spellings, picker, retypes, now);
    }

    public Delivery without(Positions arrived) {
        return new Delivery(plan, arrivals.without(arrived), held, spellings, absent, retypes, now);
    }

    /** Those of some rows whose key was not read. */
    Dataset<Row> notArrived(Dataset<Row> rows) {
        return lacking(rows, Diff.broadcastIfSmall(arrivals.rows(), arrivals));
    }

    /** Those of some rows whose key is not among some others'. */
    Dataset<Row> lacking(Dataset<Row> rows, Dataset<Row> others) {
        return rows.as("rows").join(others.as("others"), spellings.match("rows", "others"), "left_anti");
    }

    /** Where the live rows are that the source no longer has. */
    Positions gone(Column live) {
        return absent == null || held.files().isEmpty()
                ? Positions.none()
                : Positions.of(absent.apply(held.rows().filter(live)));
    }

    List<DataFile> filesWith(CopiedColumn column) {
        return held.files().isEmpty() ? List.of() : Pruning.of(held, arrivals, column);
    }

    Column timeOfRun() {
        return functions.timestamp_micros(functions.lit(ChronoUnit.MICROS.between(Instant.EPOCH, now)));
    }
}
