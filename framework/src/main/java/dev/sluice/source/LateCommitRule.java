package dev.sluice.source;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run from skipping a row that was stamped long ago and is not yet committed. A rule may hold the floor of the
 * next run down, and may name more rows for a run to read.
 */
public interface LateCommitRule {
    /** How the source is protected, in a sentence for {@code plan}. */
    String describe();

    /** Called after the greatest stamp was read, and before any row is. The session is in no transaction. */
    Verdict observe(Session session, Situation situation);

    /**
     * What a rule is told.
     *
     * @param rows all that the pipeline copies
     * @param key the table's key; may be empty
     * @param copied the columns whose values reach the sink
     * @param floor where this run starts to read; null if it reads everything
     * @param wanted the floor for the next run if nothing is pending: the greatest stamp less the lookback. Null if no
     *     row has a stamp
     * @param memory what the last run's verdict left; null at the first run
     */
    record Situation(
            Selection rows,
            List<SourceColumn> key,
            List<SourceColumn> copied,
            @Nullable BigDecimal floor,
            @Nullable BigDecimal wanted,
            @Nullable Memory memory) {}

    /**
     * What a rule decides.
     *
     * @param nextFloor at most the wanted floor; null makes the next run look at every row
     * @param lateRows a condition for rows below the floor that this run must look at too
     * @param nextLateRows that condition as the next run will have it
     */
    record Verdict(
            @Nullable BigDecimal nextFloor,
            Memory memory,
            @Nullable String lateRows,
            @Nullable String nextLateRows) {
        public static Verdict floor(@Nullable BigDecimal nextFloor) {
            return new Verdict(nextFloor, Memory.EMPTY, null, null);
        }
    }

    /**
     * Saved with the watermark, so its JSON is a part of the state's format.
     *
     * @param marks floors that are not safe yet, oldest first
     * @param horizon the oldest transaction id that the last run may not have seen
     * @param rescan whether the next run must look for rows written since the horizon
     */
    record Memory(List<Mark> marks, @Nullable Long horizon, boolean rescan) {
        public static final Memory EMPTY = new Memory(List.of(), null, false);
    }

    /** A floor that is safe once all that it waits for has ended. */
    record Mark(BigDecimal floor, List<String> waitsFor) {}
}
