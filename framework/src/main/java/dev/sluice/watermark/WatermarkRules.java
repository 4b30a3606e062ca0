package dev.sluice.watermark;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Selection;
import dev.sluice.source.Sql;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import dev.sluice.spec.Name;
import dev.sluice.spec.WatermarkSpec;
import dev.sluice.type.TimeText;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spec's watermark, checked against its columns.
 *
 * @param lookback in the unit of the stamp's axis
 * @param initial below this, no row is ever read
 */
public record WatermarkRules(
        Stamp stamp, BigDecimal lookback, @Nullable BigDecimal initial, boolean tracksLateCommits) {
    private static final BigDecimal HOUR = BigDecimal.valueOf(3600);

    /** The world's clocks run from 12 hours behind UTC to 14 ahead, and a time without a zone may be from any. */
    private static final BigDecimal MOST_BEHIND = HOUR.multiply(BigDecimal.valueOf(12));

    private static final BigDecimal MOST_AHEAD = HOUR.multiply(BigDecimal.valueOf(14));

    public static WatermarkRules of(WatermarkSpec spec, Table table, Sql sql) {
        Stamp stamp = new Stamp(spec.columns().stream().map(table::column).toList(), sql);
        Axis axis = stamp.axis();
        for (Name name : spec.columns()) {
            ColumnType type = sql.asStamp(table.column(name)).type();
            if (!type.axis().isMeasurable()) {
                throw new InvalidSpecException(
                        name.at(),
                        "A watermark must be a time, date or number, and '" + name + "' is " + type.name() + ".");
            }
            if ((type.axis() == Axis.NUMBER) != (axis == Axis.NUMBER)) {
                throw new InvalidSpecException(
                        name.at(), "A watermark's columns must all be numbers, or all be dates and times.");
            }
        }
        Name initial = spec.initialValue();
        return new WatermarkRules(
                stamp,
                lookback(spec.lookback(), axis),
                initial == null ? null : axis.position(initial),
                spec.trackLateCommits());
    }

    private static BigDecimal lookback(WatermarkSpec.@Nullable Lookback written, Axis axis) {
        if (written == null) {
            return axis == Axis.NUMBER ? BigDecimal.ZERO : axis.span(HOUR);
        }
        if (written.amount().signum() != 0 && written.isTime() == (axis == Axis.NUMBER)) {
            throw new InvalidSpecException(
                    written.at(),
                    written.isTime()
                            ? "The watermark is a number, so its lookback must be a plain number, such as 1000."
                            : "The watermark is a date or time, so its lookback needs a unit, such as 1h or 2d.");
        }
        return axis.span(written.amount());
    }

    /** The rows that {@code initialValue} lets in. */
    public Selection from(Selection rows) {
        return initial == null
                ? rows
                : rows.where(
                        Selection.anyOf(Stream.concat(Stream.of(stamp.compare(">=", initial)), stamp.missing().stream())
                                .toList()));
    }

    /** Above this, a date or time is in the future by any clock. */
    BigDecimal ceiling(BigDecimal now) {
        return stamp.axis().span(stamp.axis() == Axis.INSTANT ? now : now.add(MOST_AHEAD));
    }

    /** The floor that a run may leave if no transaction is open. No clock may still be short of it. */
    BigDecimal wantedFloor(BigDecimal high, BigDecimal now) {
        Axis axis = stamp.axis();
        if (axis == Axis.NUMBER || stamp.hasZone()) {
            return high.subtract(lookback);
        }
        BigDecimal slowestClock = tracksLateCommits ? now.subtract(MOST_BEHIND) : now;
        return high.min(axis.position(TimeText.print(slowestClock))).subtract(lookback);
    }
}
