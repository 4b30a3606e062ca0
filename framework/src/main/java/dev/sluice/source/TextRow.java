package dev.sluice.source;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A row of a small result, as text. Columns count from 0. */
public record TextRow(List<Optional<String>> cells) {
    public static TextRow of(ResultSet result) throws SQLException {
        int columns = result.getMetaData().getColumnCount();
        JdbcTimes exact = new JdbcTimes(result);
        List<Optional<String>> cells = new ArrayList<>(columns);
        for (int i = 1; i <= columns; i++) {
            cells.add(Optional.ofNullable(exact.text(i)));
        }
        return new TextRow(cells);
    }

    public Optional<String> optional(int column) {
        return cells.get(column);
    }

    /** Empty for NULL. */
    public String text(int column) {
        return optional(column).orElse("");
    }

    /** 0 for NULL. */
    public long number(int column) {
        return optional(column).map(text -> new BigDecimal(text).longValue()).orElse(0L);
    }

    public boolean isTrue(int column) {
        return Set.of("t", "true", "1", "y", "yes").contains(text(column).toLowerCase(Locale.ROOT));
    }
}
