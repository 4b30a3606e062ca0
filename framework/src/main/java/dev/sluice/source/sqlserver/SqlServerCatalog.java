package dev.sluice.source.sqlserver;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.source.ColumnType;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.TextRow;
import dev.sluice.source.jdbc.JdbcCatalog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

final class SqlServerCatalog extends JdbcCatalog {
    /** Clustered and other B-trees, without their included columns. */
    private static final String INDEXES = """
            SELECT i.index_id, COL_NAME(c.object_id, c.column_id) FROM sys.indexes i
            JOIN sys.index_columns c ON c.object_id = i.object_id AND c.index_id = i.index_id
            WHERE i.object_id = OBJECT_ID(%s) AND i.type IN (1, 2) AND i.has_filter = 0 AND i.is_disabled = 0
            AND c.key_ordinal > 0 ORDER BY i.index_id, c.key_ordinal""";

    private static final String SIZE = """
            SELECT SUM(p.rows), 8192 * SUM(a.pages) FROM sys.partitions p CROSS APPLY (
              SELECT SUM(used_pages) AS pages FROM sys.allocation_units WHERE container_id = p.partition_id) a
            WHERE p.object_id = OBJECT_ID(%s) AND p.index_id IN (0, 1)""";

    /** The server's own description, since JDBC's has no collation. */
    @Override
    protected List<SourceColumn> columns(Session session, String select) {
        List<SourceColumn> columns = new ArrayList<>();
        session.forEach("EXEC sp_describe_first_result_set " + session.sql().text(select), row -> {
            String name = row.getString("name");
            String system = row.getString("system_type_name");
            ColumnType type = SqlServerTypes.of(
                    system == null ? row.getString("user_type_name") : system,
                    row.getInt("precision"),
                    row.getInt("scale"),
                    requireNonNullElse(row.getString("collation_name"), ""));
            columns.add(new SourceColumn(name, session.sql().quote(name), type, row.getBoolean("is_nullable")));
        });
        return columns;
    }

    @Override
    protected Collection<List<String>> indexes(Session session, Entry table) {
        Sql sql = session.sql();
        String name = sql.quote(requireNonNull(table.schema())) + "." + sql.quote(table.name());
        return session.groups(INDEXES.formatted(sql.text(name))).values();
    }

    @Override
    protected Size size(Session session, Entry table, String from) {
        TextRow size = session.rows(SIZE.formatted(session.sql().text(from))).get(0);
        return size.optional(0).isPresent() ? new Size(size.number(0), size.number(1)) : Size.UNKNOWN;
    }
}
