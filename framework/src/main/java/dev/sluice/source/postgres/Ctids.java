package dev.sluice.source.postgres;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.RowLocations;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import dev.sluice.source.Wire;
import dev.sluice.type.DeltaType;
import java.util.Optional;

/** Splits by {@code ctid}, which PostgreSQL 14 and later read as ranges of pages. */
record Ctids(Session session, Table table) implements RowLocations {
    private static final double ORDERED_ENOUGH = 0.9;
    private static final int PROBED_ROWS = 2_000;

    static Optional<RowLocations> of(Session session, Table table) {
        boolean readsRanges =
                session.jdbc(connection -> connection.getMetaData().getDatabaseMajorVersion()) >= 14;
        return readsRanges && PostgresCatalog.hasSystemColumns(session, table)
                ? Optional.of(new Ctids(session, table))
                : Optional.empty();
    }

    @Override
    public SourceColumn column() {
        ColumnType tid = ColumnType.ofText("tid", DeltaType.STRING, Wire.TEXT, "{}::text")
                .ordered(Axis.ORDERED, "{}::tid");
        return new SourceColumn("ctid", "ctid", tid, false);
    }

    @Override
    public boolean scatters(SourceColumn indexed) {
        Sql sql = session.sql();
        Optional<String> correlation = session.value("""
                SELECT s.correlation FROM pg_stats s JOIN pg_namespace n ON n.nspname = s.schemaname
                JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = s.tablename
                WHERE c.oid = %s::regclass AND s.attname = %s""".formatted(sql.text(table.from()), sql.text(indexed.name())));
        if (correlation.isPresent() && Math.abs(Double.parseDouble(correlation.get())) >= ORDERED_ENOUGH) {
            return false;
        }
        // Statistics may be missing, and they call a few long runs disorder. See how many pages some neighbours touch.
        String neighbours =
                sql.limit("SELECT tableoid, ctid FROM " + table.from() + " ORDER BY " + indexed.sql(), PROBED_ROWS);
        long pages =
                session.number("SELECT count(DISTINCT (tableoid, (ctid::text::point)[0])) FROM (" + neighbours + ") n");
        double pagesIfOrdered = (double) PROBED_ROWS * table.bytes() / 8192 / Math.max(1, table.estimatedRows());
        return pages > 4 * Math.max(1, pagesIfOrdered);
    }
}
