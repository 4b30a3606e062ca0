package dev.sluice.extract;

import dev.sluice.plan.Plan;
import dev.sluice.plan.Projection;
import dev.sluice.source.Selection;
import dev.sluice.state.PartialLoad.Done;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * What to extract.
 *
 * @param conditions one for each split
 * @param alreadyDone the splits that an earlier attempt finished, by their place
 * @param mayStart asked before each split
 * @param whenDone told of all the splits that are done, each time that there is one more
 */
public record Read(
        Plan plan,
        Projection columns,
        Selection rows,
        List<String> conditions,
        Map<Integer, Done> alreadyDone,
        BooleanSupplier mayStart,
        Consumer<Map<Integer, Done>> whenDone) {

    /** A read that is never paused or resumed. */
    public static Read once(Plan plan, Projection columns, Selection rows, List<String> conditions) {
        return new Read(plan, columns, rows, conditions, Map.of(), () -> true, done -> {});
    }
}
