package dev.sluice.source.oracle;

import static java.util.Objects.requireNonNull;

import dev.sluice.source.ColumnType;
import dev.sluice.source.Session;
import dev.sluice.source.Table;
import dev.sluice.source.jdbc.DescribedByDriver;
import dev.sluice.source.jdbc.JdbcColumn;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class OracleCatalog extends DescribedByDriver {
    private static final String ENTRIES = """
            SELECT owner, object_name, object_type FROM all_objects
            WHERE object_type IN ('TABLE', 'VIEW') AND secondary = 'N' AND object_name NOT LIKE 'BIN$%%' AND %s ORDER BY 1, 2""";
    private static final String INDEXES = """
            SELECT c.index_name, c.column_name FROM all_ind_columns c
            JOIN all_indexes i ON i.owner = c.index_owner AND i.index_name = c.index_name
            WHERE c.table_owner = %s AND c.table_name = %s AND i.index_type IN ('NORMAL', 'IOT - TOP')
            ORDER BY c.index_name, c.column_position""";
    private static final String SIZE =
            "SELECT num_rows, num_rows * avg_row_len FROM all_tables WHERE owner = %s AND table_name = %s AND num_rows > 0";

    @Override
    protected ColumnType type(JdbcColumn column) {
        return OracleTypes.of(column);
    }

    @Override
    public List<Entry> list(Session session) {
        return entries(session, "oracle_maintained = 'N'");
    }

    @Override
    public List<Entry> candidates(Session session, @Nullable String schema, String name) {
        String named = "UPPER(object_name) = UPPER(" + session.sql().text(name) + ")";
        return entries(
                session, schema == null ? named + " AND owner = SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')" : named);
    }

    private static List<Entry> entries(Session session, String condition) {
        return session.rows(ENTRIES.formatted(condition)).stream()
                .map(row -> new Entry(
                        row.text(0), row.text(1), row.text(2).equals("VIEW") ? Table.Kind.VIEW : Table.Kind.TABLE))
                .toList();
    }

    @Override
    protected Collection<List<String>> indexes(Session session, Entry table) {
        return session.groups(named(INDEXES, session, table)).values();
    }

    @Override
    protected Size size(Session session, Entry table, String from) {
        return session.rows(named(SIZE, session, table)).stream()
                .map(row -> new Size(row.number(0), row.number(1)))
                .findFirst()
                .orElse(Size.UNKNOWN);
    }

    private static String named(String template, Session session, Entry table) {
        return template.formatted(
                session.sql().text(requireNonNull(table.schema())),
                session.sql().text(table.name()));
    }
}
