package dev.sluice.source.mysql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Stamp;
import dev.sluice.source.TextRow;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds rows that are written and not committed, by reading first what is committed and then what is written. A row
 * that commits between the two counts as pending, which is safe.
 *
 * @param hash SQL that tells the forms of a row apart
 */
record PendingRows(Session session, Selection window, Stamp stamp, String hash) {
    private static final int BUCKETS = 1024;
    private static final int MAX_ROWS = 200_000;

    /** Reads only stamps and keys, so an index can serve. */
    static PendingRows byKeys(Session session, Selection window, Stamp stamp, List<SourceColumn> key) {
        String hash = "CRC32(CONCAT_WS('|', "
                + Stream.concat(stamp.columns().stream(), key.stream())
                        .map(column -> column.type().delta().isBytes()
                                ? "CAST(" + column.text() + " AS BINARY)"
                                : column.sql())
                        .collect(joining(", "))
                + "))";
        return new PendingRows(session, window, stamp, hash);
    }

    static PendingRows byValues(Session session, Selection window, Stamp stamp, List<SourceColumn> copied) {
        List<SourceColumn> columns = Stream.concat(stamp.columns().stream(), copied.stream())
                .distinct()
                .toList();
        return new PendingRows(
                session, window, stamp, session.sql().rowHash(columns).orElseThrow());
    }

    Optional<BigDecimal> leastStamp() {
        // Sums without buckets take half the time, and mostly they agree.
        String total = window.select("COUNT(*), SUM(" + hash + ")");
        if (session.rows(total).equals(dirty(total))) {
            return Optional.empty();
        }
        String bucket = "MOD(" + hash + ", " + BUCKETS + ")";
        String sums = window.select(bucket + ", COUNT(*), SUM(" + hash + ")") + " GROUP BY 1";
        Set<TextRow> committed = Set.copyOf(session.rows(sums));
        String differing = dirty(sums).stream()
                .filter(row -> !committed.contains(row))
                .map(row -> row.text(0))
                .collect(joining(", "));
        return differing.isEmpty() ? Optional.empty() : leastAmong(window.where(bucket + " IN (" + differing + ")"));
    }

    private Optional<BigDecimal> leastAmong(Selection suspects) {
        String first = stamp.columns().stream()
                .map(column ->
                        "IF(" + ColumnType.fill(requireNonNullElse(column.type().missing(), "{} IS NULL"), column.sql())
                                + ", NULL, " + column.sql() + ")")
                .collect(joining(", ", "COALESCE(", ")"));
        String pairs = session.sql()
                .limit(suspects.select("CAST(" + first + " AS CHAR), " + hash) + " ORDER BY " + first, MAX_ROWS);
        Multiset<TextRow> committed = HashMultiset.create(session.rows(pairs));
        List<TextRow> written = dirty(pairs);
        for (int i = 0; i < written.size(); i++) {
            // Nothing is known of the rows after the last that was fetched.
            if (!committed.remove(written.get(i)) || i == MAX_ROWS - 1) {
                return Optional.of(stamp.axis().position(written.get(i).text(0)));
            }
        }
        return Optional.empty();
    }

    private List<TextRow> dirty(String sql) {
        MySqlConnector.set(session, "SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED");
        try {
            return session.rows(sql);
        } finally {
            MySqlConnector.set(session, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");
        }
    }
}
