package dev.sluice.source.sqlite;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.source.Catalog;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import dev.sluice.source.TextRow;
import dev.sluice.type.DeltaType;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.CoreStatement;

final class SqliteCatalog implements Catalog {
    private static final String ENTRIES = """
            SELECT name, type = 'view' FROM pragma_table_list
            WHERE schema = 'main' AND type <> 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY 1""";
    private static final String COLUMNS =
            "SELECT name, type, \"notnull\", pk FROM pragma_table_xinfo(%s) WHERE hidden <> 1 ORDER BY cid";
    private static final String INDEXES = """
            SELECT l.name, i.name, l.origin FROM pragma_index_list(%s) l, pragma_index_info(l.name) i
            WHERE NOT l.partial ORDER BY l.name, i.seqno""";

    /** No pragma tells a column's collation. */
    private static final String COLLATED = "SELECT count(*) FROM sqlite_master WHERE sql LIKE '%collate%'";

    @Override
    public List<Entry> list(Session session) {
        return entries(session, null);
    }

    @Override
    public List<Entry> candidates(Session session, @Nullable String schema, String name) {
        return entries(session, schema == null ? null : "main");
    }

    private static List<Entry> entries(Session session, @Nullable String schema) {
        return session.rows(ENTRIES).stream()
                .map(row -> new Entry(schema, row.text(0), row.isTrue(1) ? Table.Kind.VIEW : Table.Kind.TABLE))
                .toList();
    }

    @Override
    public Table describe(Session session, Entry entry) {
        Sql sql = session.sql();
        String name = sql.text(entry.name());
        List<TextRow> described = session.rows(COLUMNS.formatted(name));
        List<String> primaryKey = described.stream()
                .filter(row -> row.number(3) > 0)
                .sorted(Comparator.comparing(row -> row.number(3)))
                .map(row -> row.text(0))
                .toList();
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        // A key without an index of its own is the rowid, the one kind of key that is never NULL.
        boolean keyIsRowid = !primaryKey.isEmpty();
        for (TextRow row : session.rows(INDEXES.formatted(name))) {
            indexes.computeIfAbsent(row.text(0), index -> new ArrayList<>()).add(row.text(1));
            keyIsRowid &= !row.text(2).equals("pk");
        }
        if (keyIsRowid) {
            indexes.put("", primaryKey);
        }
        SqliteTypes types = new SqliteTypes(
                session,
                session.number(COLLATED + (entry.kind() == Table.Kind.VIEW ? "" : " AND tbl_name = " + name)) > 0);
        List<SourceColumn> columns = new ArrayList<>();
        for (TextRow row : described) {
            boolean required = row.isTrue(2) || (keyIsRowid && row.number(3) > 0);
            // A view calls a column without a type a BLOB.
            boolean untyped = entry.kind() == Table.Kind.VIEW
                    && row.text(1).equals("BLOB")
                    && !holdsBytes(session, entry, row.text(0));
            columns.add(new SourceColumn(
                    row.text(0), sql.quote(row.text(0)), types.of(untyped ? "" : row.text(1)), !required));
        }
        return new Table(
                sql.quote(entry.name()),
                entry.kind(),
                columns,
                primaryKey,
                List.copyOf(indexes.values()),
                Table.UNKNOWN,
                Table.UNKNOWN);
    }

    private boolean holdsBytes(Session session, Entry view, String column) {
        return describeQuery(session, session.sql().quote(view.name()))
                .column(column)
                .type()
                .delta()
                .equals(DeltaType.BINARY);
    }

    @Override
    public Table describeQuery(Session session, String from) {
        SqliteTypes types = new SqliteTypes(session, session.number(COLLATED) > 0);
        return Table.ofQuery(from, session.jdbc(connection -> {
            try (PreparedStatement query = connection.prepareStatement("SELECT * FROM " + from)) {
                // JDBC's metadata drops a type's size, and calls every expression NUMERIC.
                return query.unwrap(CoreStatement.class).pointer.safeRun((db, statement) -> {
                    List<SourceColumn> columns = new ArrayList<>();
                    for (int i = 0; i < db.column_count(statement); i++) {
                        String name = db.column_name(statement, i);
                        String declared = requireNonNullElse(db.column_decltype(statement, i), "");
                        columns.add(new SourceColumn(name, session.sql().quote(name), types.of(declared), true));
                    }
                    return columns;
                });
            }
        }));
    }
}
