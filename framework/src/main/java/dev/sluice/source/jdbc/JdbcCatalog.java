package dev.sluice.source.jdbc;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.Catalog;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Table;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A catalog from JDBC's metadata. A dialect describes the columns, and overrides what it knows better. */
public abstract class JdbcCatalog implements Catalog {
    private static final Set<String> SYSTEM_SCHEMAS = Set.of("INFORMATION_SCHEMA", "PG_CATALOG", "SYS", "SYSIBM");
    private static final Set<String> TABLES = Set.of("TABLE", "BASE TABLE", "PARTITIONED TABLE");
    private static final Set<String> VIEWS = Set.of("VIEW", "MATERIALIZED VIEW");

    /** Rows and bytes, each of which may be {@link Table#UNKNOWN}. */
    public record Size(long rows, long bytes) {
        public static final Size UNKNOWN = new Size(Table.UNKNOWN, Table.UNKNOWN);
    }

    protected Size size(Session session, Entry table, String from) {
        return Size.UNKNOWN;
    }

    /** The columns of a query that returns no row. */
    protected abstract List<SourceColumn> columns(Session session, String select);

    @Override
    public List<Entry> list(Session session) {
        return entries(session, null);
    }

    @Override
    public List<Entry> candidates(Session session, @Nullable String schema, String name) {
        return entries(
                session,
                schema == null
                        ? session.jdbc(open -> Optional.ofNullable(open.getSchema()))
                                .orElse(null)
                        : null);
    }

    private static List<Entry> entries(Session session, @Nullable String onlySchema) {
        List<Entry> entries = new ArrayList<>();
        forEach(session, (meta, catalog) -> meta.getTables(catalog, pattern(onlySchema), "%", null), row -> {
            String schema = row.getString("TABLE_SCHEM");
            String name = row.getString("TABLE_NAME");
            String type = String.valueOf(row.getString("TABLE_TYPE"));
            boolean wanted = schema == null
                    || (onlySchema == null
                            ? !SYSTEM_SCHEMAS.contains(schema.toUpperCase(Locale.ROOT))
                            : onlySchema.equals(schema));
            if (wanted && (TABLES.contains(type) || VIEWS.contains(type))) {
                entries.add(new Entry(schema, name, TABLES.contains(type) ? Table.Kind.TABLE : Table.Kind.VIEW));
            }
        });
        return entries;
    }

    @Override
    public Table describe(Session session, Entry entry) {
        String schema = entry.schema();
        String from = (schema == null ? "" : quote(session, schema) + ".") + quote(session, entry.name());
        // By name, since a user may be allowed only some columns. JDBC takes the table's name as a pattern.
        List<String> names = new ArrayList<>();
        forEach(
                session,
                (meta, catalog) -> meta.getColumns(catalog, pattern(schema), pattern(entry.name()), "%"),
                row -> {
                    if (Objects.equals(schema, row.getString("TABLE_SCHEM"))
                            && entry.name().equals(row.getString("TABLE_NAME"))) {
                        names.add(row.getString("COLUMN_NAME"));
                    }
                });
        String list = names.stream().map(name -> quote(session, name)).collect(joining(", "));
        List<SourceColumn> columns = columns(session, "SELECT " + list + " FROM " + from + " WHERE 1 = 0");
        if (entry.kind() == Table.Kind.VIEW) {
            return new Table(from, entry.kind(), nullable(columns), List.of(), List.of(), Table.UNKNOWN, Table.UNKNOWN);
        }
        Map<Integer, String> key = new TreeMap<>();
        forEach(session, (meta, catalog) -> meta.getPrimaryKeys(catalog, schema, entry.name()), row -> {
            String column = row.getString("COLUMN_NAME");
            key.put(row.getInt("KEY_SEQ"), column);
        });
        List<String> primaryKey = List.copyOf(key.values());
        Set<List<String>> indexes = new LinkedHashSet<>(indexes(session, entry));
        if (!primaryKey.isEmpty()) {
            indexes.add(primaryKey);
        }
        Size size = size(session, entry, from);
        return new Table(from, entry.kind(), columns, primaryKey, List.copyOf(indexes), size.rows(), size.bytes());
    }

    /** A pattern that matches the name, and perhaps others; drivers differ on what escapes a pattern's own signs. */
    private static @Nullable String pattern(@Nullable String name) {
        return name == null ? null : name.replaceAll("[\\\\\\[/]", "_");
    }

    protected Collection<List<String>> indexes(Session session, Entry table) {
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        forEach(
                session,
                (meta, catalog) -> meta.getIndexInfo(catalog, table.schema(), table.name(), false, true),
                row -> {
                    String index = row.getString("INDEX_NAME");
                    String column = row.getString("COLUMN_NAME");
                    if (index != null && column != null && row.getString("FILTER_CONDITION") == null) {
                        indexes.computeIfAbsent(index, name -> new ArrayList<>())
                                .add(column);
                    }
                });
        return indexes.values();
    }

    @Override
    public Table describeQuery(Session session, String from) {
        return Table.ofQuery(from, nullable(columns(session, "SELECT * FROM " + from + " WHERE 1 = 0")));
    }

    /** Drivers call a column NOT NULL even where an outer join makes it NULL. */
    private static List<SourceColumn> nullable(List<SourceColumn> columns) {
        return columns.stream()
                .map(column -> new SourceColumn(column.name(), column.sql(), column.type(), true))
                .toList();
    }

    /** With the driver's own quotation mark, which a dialect for unknown databases cannot know. */
    protected static String quote(Session session, String name) {
        String mark = session.jdbc(connection -> connection.getMetaData().getIdentifierQuoteString());
        return mark.isBlank() ? session.sql().quote(name) : mark + name.replace(mark, mark + mark) + mark;
    }

    private interface Lookup {
        ResultSet in(DatabaseMetaData meta, @Nullable String catalog) throws SQLException;
    }

    private static void forEach(Session session, Lookup lookup, Session.RowHandler handler) {
        session.jdbc(connection -> {
            try (ResultSet rows = lookup.in(connection.getMetaData(), connection.getCatalog())) {
                while (rows.next()) {
                    handler.accept(rows);
                }
            }
            return connection;
        });
    }
}
