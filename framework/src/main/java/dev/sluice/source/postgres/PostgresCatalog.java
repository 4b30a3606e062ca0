package dev.sluice.source.postgres;

import static java.util.Objects.requireNonNull;

import dev.sluice.source.Catalog;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import dev.sluice.source.TextRow;
import java.sql.ResultSetMetaData;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgResultSet;

final class PostgresCatalog implements Catalog {
    private static final String ENTRIES = """
            SELECT n.nspname, c.relname, c.relkind, c.relispartition
            FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND %s ORDER BY 1, 2""";

    private static final String COLUMNS = """
            SELECT a.attname, a.atttypid, a.atttypmod, a.attndims, a.attnotnull, NOT coalesce(l.collisdeterministic, true)
            FROM pg_attribute a LEFT JOIN pg_collation l ON l.oid = a.attcollation
            WHERE a.attrelid = %s::regclass AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""";

    /** A primary key says nothing of the rows of tables that inherit from its own. */
    private static final String INDEXES = """
            SELECT i.indexrelid, i.indisprimary AND (t.relkind = 'p' OR NOT EXISTS (SELECT FROM pg_inherits WHERE inhparent = t.oid)), a.attname
            FROM pg_index i JOIN pg_class t ON t.oid = i.indrelid JOIN pg_class c ON c.oid = i.indexrelid
            JOIN pg_am m ON m.oid = c.relam CROSS JOIN unnest(i.indkey::int2[]) WITH ORDINALITY k (attnum, position)
            LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = k.attnum
            WHERE i.indrelid = %s::regclass AND m.amname = 'btree' AND i.indisvalid AND i.indpred IS NULL
            AND k.position <= i.indnkeyatts ORDER BY 1, k.position""";

    /** The table with its partitions and heirs. */
    static final String FAMILY = """
            WITH RECURSIVE family (oid) AS (
              SELECT %s::regclass::oid UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = family.oid)
            """;

    /** As the planner does, scales the last count by how much the table has grown since. */
    private static final String SIZE = FAMILY + """
            SELECT sum(CASE WHEN relpages > 0 AND reltuples > 0 THEN reltuples / relpages * pg_relation_size(c.oid) / 8192 END)::bigint,
              sum(pg_relation_size(c.oid) + coalesce(pg_relation_size(nullif(reltoastrelid, 0)), 0)),
              bool_and(reltuples > 0 OR pg_relation_size(c.oid) = 0)
            FROM pg_class c JOIN family USING (oid)""";

    @Override
    public List<Entry> list(Session session) {
        return entries(
                session,
                "n.nspname !~ '^pg_' AND n.nspname <> 'information_schema' AND has_any_column_privilege(c.oid, 'SELECT')");
    }

    @Override
    public List<Entry> candidates(Session session, @Nullable String schema, String name) {
        String named = "lower(c.relname::text) = lower(" + session.sql().text(name) + "::name::text)";
        return entries(session, schema == null ? named + " AND pg_table_is_visible(c.oid)" : named);
    }

    private static List<Entry> entries(Session session, String condition) {
        return session.rows(ENTRIES.formatted(condition)).stream()
                .map(row -> new Entry(
                        row.text(0),
                        row.text(1),
                        row.isTrue(3)
                                ? Table.Kind.PARTITION
                                : Set.of("r", "p").contains(row.text(2)) ? Table.Kind.TABLE : Table.Kind.VIEW))
                .toList();
    }

    @Override
    public Table describe(Session session, Entry entry) {
        Sql sql = session.sql();
        String from = sql.quote(requireNonNull(entry.schema())) + "." + sql.quote(entry.name());
        String name = sql.text(from);
        PostgresTypes types = new PostgresTypes(session);
        List<SourceColumn> columns = session.rows(COLUMNS.formatted(name)).stream()
                .map(row -> {
                    ColumnType type = types.ofColumn(row.number(1), (int) row.number(2), row.number(3) > 1);
                    return new SourceColumn(
                            row.text(0),
                            sql.quote(row.text(0)),
                            row.isTrue(5) ? type.with(ColumnType.Trait.LOOSE_EQUALITY) : type,
                            !row.isTrue(4));
                })
                .toList();
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        List<String> primaryKey = new ArrayList<>();
        for (TextRow row : session.rows(INDEXES.formatted(name))) {
            indexes.computeIfAbsent(row.text(0), id -> new ArrayList<>()).add(row.text(2));
            if (row.isTrue(1)) {
                primaryKey.add(row.text(2));
            }
        }
        TextRow size = session.rows(SIZE.formatted(name)).get(0);
        boolean stored = entry.kind() != Table.Kind.VIEW;
        long rows = !stored ? Table.UNKNOWN : size.isTrue(2) ? size.number(0) : plannerRows(session, from);
        return new Table(
                from,
                entry.kind(),
                columns,
                primaryKey,
                List.copyOf(indexes.values()),
                rows,
                stored ? size.number(1) : Table.UNKNOWN);
    }

    /** For a table that was never analysed, the planner still guesses from its size and column widths. */
    private static long plannerRows(Session session, String from) {
        Matcher rows = Pattern.compile("rows=(\\d+)")
                .matcher(session.value("EXPLAIN SELECT FROM " + from).orElse(""));
        return rows.find() ? Long.parseLong(rows.group(1)) : Table.UNKNOWN;
    }

    @Override
    public Table describeQuery(Session session, String from) {
        record Described(String name, long type, int modifier) {}
        List<Described> described = session.query("SELECT * FROM " + from + " LIMIT 0", 0, result -> {
            List<Described> fields = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                int oid = result.unwrap(PgResultSet.class).getColumnOID(i);
                ResultSetMetaData meta = result.getMetaData();
                int modifier = meta.getColumnType(i) == Types.NUMERIC || "_numeric".equals(meta.getColumnTypeName(i))
                        ? PostgresTypes.numericModifier(meta.getPrecision(i), meta.getScale(i))
                        : -1;
                fields.add(new Described(meta.getColumnLabel(i), Integer.toUnsignedLong(oid), modifier));
            }
            return fields;
        });
        PostgresTypes types = new PostgresTypes(session);
        return Table.ofQuery(
                from,
                described.stream()
                        .map(field -> new SourceColumn(
                                field.name(),
                                session.sql().quote(field.name()),
                                types.ofColumn(field.type(), field.modifier(), false),
                                true))
                        .toList());
    }

    /** Whether {@code ctid} and {@code xmin} can be read: not in a view, a foreign table, or under column grants. */
    static boolean hasSystemColumns(Session session, Table table) {
        String name = session.sql().text(table.from());
        return table.isStored()
                && session.rows(FAMILY.formatted(name) + "SELECT has_table_privilege(" + name
                                + ", 'SELECT') AND bool_and(relkind <> 'f') FROM pg_class JOIN family USING (oid)")
                        .get(0)
                        .isTrue(0);
    }
}
