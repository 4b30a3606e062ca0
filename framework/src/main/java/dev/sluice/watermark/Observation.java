package dev.sluice.watermark;

import dev.sluice.error.SluiceException;
import dev.sluice.source.Axis;
import dev.sluice.source.LateCommitRule;
import dev.sluice.source.LateCommitRule.Memory;
import dev.sluice.source.LateCommitRule.Situation;
import dev.sluice.source.LateCommitRule.Verdict;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import dev.sluice.state.SavedState;
import dev.sluice.type.BadValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the watermark stands as a run begins. It is taken before the run's snapshot, so that whatever it finds
 * committed, the run will see.
 *
 * @param from the watermark to read from; null to read everything
 * @param next the watermark for the next run
 * @param protection how late commits are caught; null if only by the lookback
 */
public record Observation(
        SavedState.@Nullable Watermark from,
        SavedState.Watermark next,
        @Nullable String lateRows,
        @Nullable String nextLateRows,
        @Nullable String protection) {

    /** {@code saved} is null if this run reads everything anyway. */
    public static Observation take(
            Session session,
            Table table,
            Selection rows,
            List<SourceColumn> key,
            List<SourceColumn> copied,
            WatermarkRules rules,
            SavedState.@Nullable Watermark saved) {
        Stamp stamp = rules.stamp();
        BigDecimal now = session.sql()
                .clockQuery()
                .flatMap(session::value)
                .map(Axis.INSTANT::position)
                .orElseGet(() -> BigDecimal.valueOf(System.currentTimeMillis(), 3));
        List<BigDecimal> highest = highest(session, rows, rules, now);
        BigDecimal high = highest.isEmpty() ? null : Strays.greatestBelow(highest, saved == null ? null : saved.high());
        BigDecimal wanted = high == null ? null : rules.wantedFloor(high, now);
        SavedState.Watermark from = saved == null ? null : startingPoint(saved, high, wanted);

        Optional<LateCommitRule> rule = rules.tracksLateCommits()
                ? session.endpoint().dialect().lateCommits(session, table, stamp)
                : Optional.empty();
        Situation situation = new Situation(
                rows, key, copied, from == null ? null : from.floor(), wanted, from == null ? null : from.memory());
        Verdict verdict = rule.map(found -> found.observe(session, situation))
                .orElseGet(() -> new Verdict(wanted, Memory.EMPTY, null, null));
        BigDecimal floor = verdict.nextFloor() == null || wanted == null
                ? null
                : verdict.nextFloor().min(wanted);
        SavedState.Watermark next = new SavedState.Watermark(
                floor, high, high == null ? null : stamp.axis().print(highest.get(0)), verdict.memory());
        return new Observation(
                from,
                next,
                verdict.lateRows(),
                verdict.nextLateRows(),
                rule.map(LateCommitRule::describe).orElse(null));
    }

    /** In falling order. Of times only the greatest is needed, since the clock tells which are in the future. */
    private static List<BigDecimal> highest(Session session, Selection rows, WatermarkRules rules, BigDecimal now) {
        Stamp stamp = rules.stamp();
        try {
            return stamp.axis() == Axis.NUMBER
                    ? stamp.highest(session, rows, Strays.MOST_ROWS + 1)
                    : stamp.greatest(session, rows, rules.ceiling(now)).stream().toList();
        } catch (BadValueException e) {
            throw new SluiceException(
                    "The greatest value of the watermark '"
                            + stamp.columns().get(0).name() + "', " + e.getMessage()
                            + ". Mend it in the source, or leave the row out with source.where.",
                    e);
        }
    }

    /** The source may have gone back, by a restore or a delete of its newest rows; or the lookback may have grown. */
    private static SavedState.@Nullable Watermark startingPoint(
            SavedState.Watermark saved, @Nullable BigDecimal high, @Nullable BigDecimal wanted) {
        BigDecimal floor = saved.floor();
        if (floor == null) {
            return saved;
        }
        if (high == null || wanted == null || high.compareTo(floor) < 0) {
            return null;
        }
        return new SavedState.Watermark(floor.min(wanted), saved.high(), saved.shown(), saved.memory());
    }
}
