package dev.sluice.load;

import dev.sluice.load.Change.Addition;
import dev.sluice.load.Diff.Verdict;
import dev.sluice.spec.SinkSpec;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** Every version of each row. A version is valid from the run that loaded it to the run that found it changed or gone. */
final class Scd2Mode implements LoadMode {
    private static final String VALID_FROM = "_valid_from";
    private static final String VALID_TO = "_valid_to";
    private static final String IS_CURRENT = "_is_current";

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
        return List.of(
                new Field(VALID_FROM, DeltaType.TIMESTAMP),
                new Field(VALID_TO, DeltaType.TIMESTAMP),
                new Field(IS_CURRENT, DeltaType.BOOLEAN));
    }

    /** NULL is a row from before the table kept versions. */
    @Override
    public Column live(SinkSpec sink) {
        return functions.coalesce(Columns.named(IS_CURRENT), functions.lit(true));
    }

    @Override
    public Change change(Delivery delivery) {
        Arrivals arrivals = delivery.arrivals();
        Column live = live(delivery.plan().pipeline().sink());
        Diff diff = Diff.byKey(delivery, live, Map.of(IS_CURRENT, functions.lit(true)));
        Positions gone = delivery.gone(live);
        Positions closed = diff.held(Verdict.CHANGED).plus(gone);
        Addition opened = Addition.of(arrivals.without(diff.arrived(Verdict.SAME, Verdict.FILLED)), Positions.none())
                .altered(rows ->
                        rows.withColumns(Map.of(VALID_FROM, delivery.timeOfRun(), IS_CURRENT, functions.lit(true))));
        Addition ended = Addition.updating(
                delivery.held(), closed, Map.of(VALID_TO, delivery.timeOfRun(), IS_CURRENT, functions.lit(false)));
        return new Change(
                Change.counts(arrivals, diff, gone),
                false,
                closed.plus(diff.held(Verdict.FILLED)),
                Positions.none(),
                List.of(opened, ended, filled(delivery, diff)));
    }

    /** A new column's first value makes no new version: the current one gets it, and keeps its start. */
    private static Addition filled(Delivery delivery, Diff diff) {
        Positions filled = diff.arrived(Verdict.FILLED);
        Addition all = Addition.of(delivery.arrivals(), filled);
        return new Addition(
                filled.count(),
                () -> all.rows()
                        .get()
                        .filter(filled.contain())
                        .as("arrived")
                        .join(
                                delivery.held().rows(diff.held(Verdict.FILLED)).as("held"),
                                delivery.spellings().match("arrived", "held"))
                        .select(
                                functions.col("arrived.*"),
                                functions
                                        .coalesce(Columns.of("held", VALID_FROM), delivery.timeOfRun())
                                        .as(VALID_FROM),
                                functions.lit(true).as(IS_CURRENT)),
                null);
    }
}
