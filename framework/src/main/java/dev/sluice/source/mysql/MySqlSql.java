package dev.sluice.source.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import dev.sluice.source.Wire;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

final class MySqlSql implements Sql {
    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** What a backslash means depends on the server's mode; hex digits mean the same in all. */
    @Override
    public String text(String value) {
        return value.contains("\\") || value.contains("\0")
                ? "_utf8mb4 X'" + HexFormat.of().formatHex(value.getBytes(UTF_8)) + "'"
                : Sql.super.text(value);
    }

    @Override
    public String limit(String select, long rows) {
        return select + " LIMIT " + rows;
    }

    @Override
    public Optional<String> clockQuery() {
        return Optional.of("SELECT CAST(UTC_TIMESTAMP(6) AS CHAR)");
    }

    @Override
    public Optional<String> hash(SourceColumn column) {
        return Optional.of("CRC32(" + column.text() + ")");
    }

    @Override
    public Optional<String> rowHash(List<SourceColumn> columns) {
        return Optional.of(md5(columns.stream().map(MySqlSql::delimited).toList(), 15));
    }

    /**
     * Never NULL, which CONCAT_WS would skip, and never so long that the row passes max_allowed_packet, which would
     * make the whole NULL. As bytes, so that collations do not clash.
     */
    private static String delimited(SourceColumn column) {
        if (column.type().has(ColumnType.Trait.LARGE)) {
            return "IFNULL(MD5(" + column.text() + "), '')";
        }
        return column.type().delta().isBytes()
                ? "QUOTE(CAST(" + column.text() + " AS BINARY))"
                : "IFNULL(" + column.text() + ", '')";
    }

    @Override
    public Optional<String> keyHash(List<SourceColumn> columns) {
        // Adding zero drops the padding of ZEROFILL.
        return Optional.of(md5(
                columns.stream()
                        .map(column -> column.type().wire() == Wire.NATIVE
                                        && column.type().axis() == Axis.NUMBER
                                ? column.sql() + " + 0"
                                : "CAST(CONVERT(" + column.text() + " USING utf8mb4) AS BINARY)")
                        .toList(),
                7));
    }

    private static String md5(List<String> parts, int hexDigits) {
        return "CAST(CONV(LEFT(MD5(CONCAT_WS('|', " + String.join(", ", parts) + ")), " + hexDigits
                + "), 16, 10) AS SIGNED)";
    }

    /** Left free of the primary key's order, the optimizer scans the narrowest index that holds the columns. */
    @Override
    public Optional<Selection> sample(Table table, Selection rows, double fraction) {
        boolean keyed = table.isStored()
                && rows.from().equals(table.from())
                && !table.primaryKey().isEmpty();
        String from = keyed ? rows.from() + " IGNORE INDEX FOR ORDER BY (PRIMARY)" : rows.from();
        return Optional.of(new Selection(from, rows.conditions()).where("RAND() < " + fraction));
    }
}
