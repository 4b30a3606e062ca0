package dev.sluice.source.mysql;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.Catalog;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import dev.sluice.source.TextRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.client.ColumnDecoder;

final class MySqlCatalog implements Catalog {
    private static final String ENTRIES = """
            SELECT table_schema, table_name, table_type = 'VIEW', DATABASE() FROM information_schema.tables
            WHERE table_type <> 'SEQUENCE' AND %s ORDER BY 1, 2""";
    private static final String USERS_OWN =
            "table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')";

    private static final String COLUMNS = """
            SELECT column_name, column_type, collation_name, is_nullable FROM information_schema.columns
            WHERE %s ORDER BY ordinal_position""";

    private static final String INDEXES = """
            SELECT index_name, column_name FROM information_schema.statistics
            WHERE %s AND index_type = 'BTREE' ORDER BY index_name, seq_in_index""";
    private static final String SIZE = "SELECT table_rows, data_length FROM information_schema.tables WHERE %s";

    /** A result describes its text in the session's character set. This asks for the query's own, and reads no row. */
    private static final String COLLATIONS =
            "SELECT %s FROM (SELECT 1) one LEFT JOIN (SELECT * FROM %s LIMIT 0) t ON TRUE";

    /** InnoDB's statistics lag behind a table that was just filled, and a small table is quickly counted. */
    private static final long TRUSTED_ROWS = 10_000;

    private static final int ENUM_OR_SET = 256 | 2048;
    private static final int NOT_NULL = 1;
    private static final int FLOATING_POINT = 31;

    /** The session's own database, if the URL names one. */
    @Override
    public List<Entry> list(Session session) {
        return entries(
                session,
                session.value("SELECT DATABASE()").isPresent() ? "table_schema = DATABASE()" : USERS_OWN,
                false);
    }

    @Override
    public List<Entry> candidates(Session session, @Nullable String schema, String name) {
        return schema == null
                ? entries(session, "table_schema = DATABASE()", false)
                : entries(
                        session, "LOWER(table_schema) = LOWER(" + session.sql().text(schema) + ")", true);
    }

    private static List<Entry> entries(Session session, String condition, boolean qualified) {
        return session.rows(ENTRIES.formatted(condition)).stream()
                .map(row -> new Entry(
                        qualified || !row.text(0).equals(row.text(3)) ? row.text(0) : null,
                        row.text(1),
                        row.isTrue(2) ? Table.Kind.VIEW : Table.Kind.TABLE))
                .toList();
    }

    @Override
    public Table describe(Session session, Entry entry) {
        Sql sql = session.sql();
        String schema = entry.schema();
        String named = "table_schema = " + (schema == null ? "DATABASE()" : sql.text(schema)) + " AND table_name = "
                + sql.text(entry.name());
        List<SourceColumn> columns = session.rows(COLUMNS.formatted(named)).stream()
                .map(row -> new SourceColumn(
                        row.text(0), sql.quote(row.text(0)), MySqlTypes.of(row.text(1), row.text(2)), row.isTrue(3)))
                .toList();
        Map<String, List<String>> indexes = session.groups(INDEXES.formatted(named));
        TextRow size = session.rows(SIZE.formatted(named)).get(0);
        boolean trusted = size.number(0) >= TRUSTED_ROWS;
        return new Table(
                (schema == null ? "" : sql.quote(schema) + ".") + sql.quote(entry.name()),
                entry.kind(),
                columns,
                indexes.getOrDefault("PRIMARY", List.of()),
                List.copyOf(indexes.values()),
                trusted ? size.number(0) : Table.UNKNOWN,
                size.optional(1).isPresent() ? size.number(1) : Table.UNKNOWN);
    }

    @Override
    public Table describeQuery(Session session, String from) {
        record Described(String name, String declaration, boolean nullable) {}
        List<Described> described = session.jdbc(connection -> {
            try (PacketReader.Prepared query = PacketReader.prepare(connection, "SELECT * FROM " + from)) {
                Configuration driver = query.client().getContext().getConf();
                return Stream.of(query.columns())
                        .map(column -> new Described(
                                column.getColumnAlias(),
                                declaration(
                                        column, column.getColumnTypeName(driver).toLowerCase(Locale.ROOT)),
                                (column.getFlags() & NOT_NULL) == 0))
                        .toList();
            }
        });
        Sql sql = session.sql();
        String asked = described.stream()
                .map(column -> "COLLATION(t." + sql.quote(column.name()) + ")")
                .collect(joining(", "));
        TextRow collations = session.rows(COLLATIONS.formatted(asked, from)).get(0);
        List<SourceColumn> columns = new ArrayList<>();
        for (Described column : described) {
            ColumnType type = MySqlTypes.of(column.declaration(), collations.text(columns.size()));
            columns.add(new SourceColumn(column.name(), sql.quote(column.name()), type, column.nullable()));
        }
        return Table.ofQuery(from, columns);
    }

    /** A result's column, as a table would declare it. */
    private static String declaration(ColumnDecoder column, String typeName) {
        if ((column.getFlags() & ENUM_OR_SET) != 0) {
            return "enum";
        }
        String size = "(" + column.getPrecision() + "," + column.getDecimals() + ")";
        return switch (column.getType()) {
            case DECIMAL, OLDDECIMAL -> "decimal" + size;
            case DOUBLE -> column.getDecimals() < FLOATING_POINT ? "double" + size : "double";
            case BIT -> "bit(" + column.getColumnLength() + ")";
            default -> typeName;
        };
    }
}
