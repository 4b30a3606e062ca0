package dev.sluice.source.generic;

import dev.sluice.source.Axis;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.type.TimeText;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;

final class GenericSql implements Sql {
    /** No spelling is portable, so this is left to the driver: see {@link dev.sluice.source.Session#firstRows}. */
    @Override
    public String limit(String select, long rows) {
        return select;
    }

    /** A driver may read a literal in the JVM's zone, and would move a time that the zone skips forward, past rows. */
    @Override
    public String literal(SourceColumn column, String value) {
        if (column.type().axis() != Axis.LOCAL_TIME) {
            return Sql.super.literal(column, value);
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(
                Axis.LOCAL_TIME.position(value).setScale(0, RoundingMode.FLOOR).longValue(), 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = ZoneId.systemDefault().getRules().getTransition(time);
        return Sql.super.literal(
                column,
                change != null && change.isGap()
                        ? TimeText.print(change.getDateTimeBefore().minusNanos(1_000))
                        : value);
    }
}
