package dev.sluice.source.jdbc;

import dev.sluice.source.Catalog;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import java.sql.ResultSetMetaData;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A catalog that takes a column's type from the driver's description of a result. */
public abstract class DescribedByDriver extends JdbcCatalog {
    protected abstract ColumnType type(JdbcColumn column);

    /** For a dialect that has only its type rules to add. */
    public static Catalog with(Function<JdbcColumn, ColumnType> types) {
        return new DescribedByDriver() {
            @Override
            protected ColumnType type(JdbcColumn column) {
                return types.apply(column);
            }
        };
    }

    @Override
    protected List<SourceColumn> columns(Session session, String select) {
        return session.query(select, 0, result -> {
            ResultSetMetaData meta = result.getMetaData();
            List<SourceColumn> columns = new ArrayList<>();
            for (int i = 1; i <= meta.getColumnCount(); i++) {
                JdbcColumn described = new JdbcColumn(
                        meta.getColumnTypeName(i), meta.getColumnType(i), meta.getPrecision(i), meta.getScale(i));
                String name = meta.getColumnLabel(i);
                columns.add(new SourceColumn(
                        name,
                        quote(session, name),
                        type(described),
                        meta.isNullable(i) != ResultSetMetaData.columnNoNulls));
            }
            return columns;
        });
    }
}
