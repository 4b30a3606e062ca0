package dev.sluice.source;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A watermark as the source sees it: the first of some columns that is not NULL. Conditions can use each one's index. */
public record Stamp(List<SourceColumn> columns, Sql sql) {
    /** A date beside a time is measured as a time. */
    public Axis axis() {
        return compared().stream()
                .map(column -> column.type().axis())
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Whether each column holds instants, and none the reading of some unknown place's clock. */
    public boolean hasZone() {
        return compared().stream().allMatch(column -> column.type().axis() == Axis.INSTANT);
    }

    /** The rows whose stamp compares so with a position; {@code operator} is one of {@code < <= >= >}. */
    public String compare(String operator, BigDecimal position) {
        return Selection.anyOf(IntStream.range(0, columns.size())
                .mapToObj(i -> decides(i) + compare(compared().get(i), operator, position))
                .toList());
    }

    /** The rows that have no stamp; empty if there can be none. */
    public Optional<String> missing() {
        return compared().stream()
                        .allMatch(column -> column.nullable() || column.type().missing() != null)
                ? Optional.of(compared().stream().map(Stamp::missing).collect(joining(" AND ")))
                : Optional.empty();
    }

    /** The greatest stamp among some rows, leaving out those above {@code ceiling}. */
    public Optional<BigDecimal> greatest(Session session, Selection rows, BigDecimal ceiling) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    SourceColumn column = compared().get(i);
                    String max = ColumnType.fill(column.type().bound(), "MAX(" + column.sql() + ")");
                    return session.value(rows.where(decides(i) + compare(column, "<=", ceiling))
                            .select(max));
                })
                .flatMap(Optional::stream)
                .map(axis()::position)
                .max(Comparator.naturalOrder());
    }

    /** The stamps of the {@code count} rows that have the greatest, in falling order. */
    public List<BigDecimal> highest(Session session, Selection rows, int count) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> {
                    SourceColumn column = compared().get(i);
                    // Without an alias, ORDER BY could mean the text that is selected, and not the column.
                    String select = rows.where(decides(i) + column.sql() + " IS NOT NULL")
                            .select(column.bound() + " AS sluice_stamp");
                    return session.firstRows(select + " ORDER BY " + column.sql() + " DESC", count);
                })
                .flatMap(List::stream)
                .map(row -> axis().position(row.text(0)))
                .sorted(Comparator.reverseOrder())
                .limit(count)
                .toList();
    }

    private List<SourceColumn> compared() {
        return columns.stream().map(sql::asStamp).toList();
    }

    private String compare(SourceColumn column, String operator, BigDecimal position) {
        String value = axis().print(position);
        String literal = sql.literal(column, column.type().axis() == Axis.DATE ? value.split(" ")[0] : value);
        return column.sql() + " " + operator + " " + literal;
    }

    /** A prefix that holds where the columns before this one have no value. */
    private String decides(int column) {
        return compared().subList(0, column).stream()
                .map(before -> missing(before) + " AND ")
                .collect(joining());
    }

    private static String missing(SourceColumn column) {
        return "(" + ColumnType.fill(requireNonNullElse(column.type().missing(), "{} IS NULL"), column.sql()) + ")";
    }
}
