package dev.sluice.load;

import dev.sluice.load.Change.Addition;
import dev.sluice.load.Diff.Verdict;
import dev.sluice.report.RunReport;
import dev.sluice.spec.SinkSpec;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** One row for each key: the latest. */
final class MergeMode implements LoadMode {
    private static final String DELETED_AT = "_deleted_at";

    @Override
    public boolean keepsRows() {
        return true;
    }

    @Override
    public boolean matchesByKey() {
        return true;
    }

    @Override
    public List<Field> ownColumns(SinkSpec sink) {
        return marks(sink) ? List.of(new Field(DELETED_AT, DeltaType.TIMESTAMP)) : List.of();
    }

    @Override
    public Column live(SinkSpec sink) {
        return marks(sink) ? Columns.named(DELETED_AT).isNull() : functions.lit(true);
    }

    @Override
    public Change change(Delivery delivery) {
        SinkSpec sink = delivery.plan().pipeline().sink();
        if (delivery.held().files().isEmpty() || (delivery.plan().replacesRows() && !marks(sink))) {
            return Change.replacingAll(delivery);
        }
        // A marked row that is back in the source differs by its mark, and so is replaced.
        Diff diff = Diff.byKey(
                delivery,
                functions.lit(true),
                marks(sink) ? Map.of(DELETED_AT, functions.lit(null).cast("timestamp")) : Map.of());
        Positions gone = delivery.gone(live(sink));
        Positions replaced = diff.held(Verdict.FILLED, Verdict.CHANGED);
        RunReport.Rows counts = Change.counts(delivery.arrivals(), diff, gone);
        Addition arrived = Addition.of(
                delivery.arrivals().without(diff.arrived(Verdict.SAME)), diff.arrived(Verdict.FILLED, Verdict.CHANGED));
        return marks(sink)
                ? new Change(
                        counts,
                        false,
                        replaced.plus(gone),
                        Positions.none(),
                        List.of(
                                arrived,
                                Addition.updating(delivery.held(), gone, Map.of(DELETED_AT, delivery.timeOfRun()))))
                : new Change(counts, false, replaced, gone, List.of(arrived));
    }

    private static boolean marks(SinkSpec sink) {
        return sink.onDelete() == SinkSpec.OnDelete.MARK;
    }
}
