package dev.sluice.source.postgres;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import java.util.List;
import java.util.Optional;

final class PostgresSql implements Sql {
    /** Rows of one page are often neighbours in key order, so a sample takes few rows from each of many pages. */
    private static final double SAMPLED_ROWS_A_PAGE = 2;

    @Override
    public String sum(String integer) {
        return "SUM(" + integer + ")";
    }

    @Override
    public boolean comparesRows() {
        return true;
    }

    @Override
    public Optional<String> clockQuery() {
        return Optional.of("SELECT (now() AT TIME ZONE 'UTC')::text");
    }

    @Override
    public Optional<String> hash(SourceColumn column) {
        return Optional.of("(hashtext(" + column.sql() + "::text)::bigint & 2147483647)");
    }

    @Override
    public Optional<String> rowHash(List<SourceColumn> columns) {
        return Optional.of("hashtextextended(ROW(" + list(columns) + ")::text, 0)");
    }

    @Override
    public Optional<String> keyHash(List<SourceColumn> columns) {
        return Optional.of(
                "('x' || left(md5(convert_to(concat_ws('|', " + list(columns) + "), 'UTF8')), 7))::bit(28)::bigint");
    }

    @Override
    public Optional<Selection> sample(Table table, Selection rows, double fraction) {
        double rowsPerPage = Math.max(1, table.estimatedRows() * 8192.0 / Math.max(1, table.bytes()));
        double pages = table.isStored() ? Math.min(1, fraction * Math.max(1, rowsPerPage / SAMPLED_ROWS_A_PAGE)) : 1;
        String from = pages < 1 ? rows.from() + " TABLESAMPLE SYSTEM (" + pages * 100 + ")" : rows.from();
        return Optional.of(new Selection(from, rows.conditions()).where("random() < " + fraction / pages));
    }

    private static String list(List<SourceColumn> columns) {
        return columns.stream().map(SourceColumn::sql).collect(joining(", "));
    }
}
