package dev.sluice.source;

import dev.sluice.type.TimeText;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a result's dates and times without the JVM's zone, which skips hours, or its calendar, which skips days of 1582. */
public final class JdbcTimes {
    private final ResultSet rows;
    private final Map<Integer, Integer> types = new HashMap<>();
    private final GregorianCalendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
    private boolean knowsJavaTime = true;

    public JdbcTimes(ResultSet rows) throws SQLException {
        this.rows = rows;
        ResultSetMetaData meta = rows.getMetaData();
        for (int column = 1; column <= meta.getColumnCount(); column++) {
            int type = meta.getColumnType(column);
            if (type == Types.DATE || type == Types.TIMESTAMP) {
                types.put(column, type);
            }
        }
    }

    /** The text of any column of the current row. */
    public @Nullable String text(int column) throws SQLException {
        Integer type = types.get(column);
        if (type == null) {
            return rows.getString(column);
        }
        LocalDateTime time = time(column, type == Types.DATE);
        if (time == null) {
            return null;
        }
        return type == Types.DATE ? time.toLocalDate().toString() : TimeText.print(time);
    }

    private @Nullable LocalDateTime time(int column, boolean isDate) throws SQLException {
        if (knowsJavaTime) {
            try {
                return isDate
                        ? Optional.ofNullable(rows.getObject(column, LocalDate.class))
                                .map(LocalDate::atStartOfDay)
                                .orElse(null)
                        : rows.getObject(column, LocalDateTime.class);
            } catch (SQLException | AbstractMethodError olderThanJdbc42) {
                knowsJavaTime = false;
            }
        }
        Timestamp stamp = rows.getTimestamp(column, utc);
        return stamp == null ? null : LocalDateTime.ofInstant(stamp.toInstant(), ZoneOffset.UTC);
    }
}
