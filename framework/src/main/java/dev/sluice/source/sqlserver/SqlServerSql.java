package dev.sluice.source.sqlserver;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import java.util.List;
import java.util.Optional;

final class SqlServerSql implements Sql {
    private static final String FIRST_DATETIME = "1753-01-01 00:00:00";
    private static final String LAST_DATETIME = "9999-12-31 23:59:59.997";
    private static final int SAMPLE_STEPS = 1 << 30;

    @Override
    public String quote(String name) {
        return '[' + name.replace("]", "]]") + ']';
    }

    /** A backslash before a line break would continue the line, and both would be lost. */
    @Override
    public String text(String value) {
        String literal = "N" + Sql.super.text(value);
        String kept = literal.replaceAll("\\\\(?=[\\r\\n])", "\\\\' + N'");
        return kept.equals(literal) ? literal : "(CAST(N'' AS nvarchar(max)) + " + kept + ")";
    }

    /** A lookback may reach outside the type: a datetime would fail, and a row version would wrap. */
    @Override
    public String literal(SourceColumn column, String value) {
        String within = switch (column.type().name()) {
            case "datetime" ->
                value.compareTo(FIRST_DATETIME) < 0
                        ? FIRST_DATETIME
                        : value.compareTo(LAST_DATETIME) > 0 ? LAST_DATETIME : value;
            case SqlServerTypes.ROWVERSION -> value.startsWith("-") ? "0" : value;
            default -> value;
        };
        return Sql.super.literal(column, within);
    }

    @Override
    public String limit(String select, long rows) {
        return select.replaceFirst("^SELECT (DISTINCT )?", "$0TOP (" + rows + ") ");
    }

    @Override
    public String mod(String dividend, long divisor) {
        return "((" + dividend + ") % " + divisor + ")";
    }

    @Override
    public Optional<String> clockQuery() {
        return Optional.of("SELECT CONVERT(varchar(27), SYSUTCDATETIME(), 121)");
    }

    @Override
    public Optional<String> hash(SourceColumn column) {
        return Optional.of("CONVERT(bigint, SUBSTRING(" + md5(column) + ", 1, 4))");
    }

    /** The hashes of the values have one length, so they need nothing between them. */
    @Override
    public Optional<String> rowHash(List<SourceColumn> columns) {
        String values = columns.stream()
                .map(column -> "COALESCE(0x01 + " + md5(column) + ", 0x00)")
                .collect(joining(" + "));
        return Optional.of(
                "CONVERT(decimal(38,0), CONVERT(bigint, SUBSTRING(HASHBYTES('MD5', CAST(0x AS varbinary(max)) + "
                        + values + "), 1, 8)))");
    }

    private static String md5(SourceColumn column) {
        return "CAST(HASHBYTES('MD5', " + column.text() + ") AS binary(16))";
    }

    /** Only for integers: servers before 2019 cannot spell text in UTF-8. */
    @Override
    public Optional<String> keyHash(List<SourceColumn> columns) {
        if (!columns.stream().allMatch(column -> column.type().delta().isInteger())) {
            return Optional.empty();
        }
        String parts = columns.stream()
                .map(column -> "COALESCE('|' + " + column.text() + ", '')")
                .collect(joining(" + "));
        return Optional.of(
                "(CONVERT(bigint, SUBSTRING(HASHBYTES('MD5', SUBSTRING(" + parts + ", 2, 8000)), 1, 4)) / 16)");
    }

    /** RAND() is drawn once for a query, NEWID() for each row. */
    @Override
    public Optional<Selection> sample(Table table, Selection rows, double fraction) {
        return Optional.of(rows.where(
                "(CHECKSUM(NEWID()) & " + (SAMPLE_STEPS - 1) + ") < " + Math.round(fraction * SAMPLE_STEPS)));
    }
}
