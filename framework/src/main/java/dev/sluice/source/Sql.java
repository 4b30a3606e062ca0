package dev.sluice.source;

import java.util.List;
import java.util.Optional;

/** How a database spells what Sluice asks of it. The defaults are standard SQL. */
public interface Sql {
    default String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A string literal. */
    default String text(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    /** A literal of the column's own type, from text as {@link ColumnType#bound} or {@link Axis#print} gives it. */
    default String literal(SourceColumn column, String value) {
        boolean plainNumber = column.type().axis() == Axis.NUMBER && value.matches("-?\\d+(\\.\\d+)?");
        return ColumnType.fill(column.type().literal(), plainNumber ? value : text(value));
    }

    /** A column as a watermark compares it, where comparing the stored values would not give the order of time. */
    default SourceColumn asStamp(SourceColumn column) {
        return column;
    }

    /** A query as something that can follow FROM. Line breaks end a last comment. */
    default String derivedTable(String query) {
        return "(\n" + query + "\n) q";
    }

    /** The first rows of a query that may end in ORDER BY. */
    default String limit(String select, long rows) {
        return select + " FETCH FIRST " + rows + " ROWS ONLY";
    }

    /** The remainder of an integer division, with the sign of the dividend. */
    default String mod(String dividend, long divisor) {
        return "MOD(" + dividend + ", " + divisor + ")";
    }

    /** The sum of many 32-bit integers, without overflow. */
    default String sum(String integer) {
        return "SUM(CAST(" + integer + " AS DECIMAL(19, 0)))";
    }

    /** Whether an index serves a comparison of rows, such as {@code (a, b) < (1, 2)}. */
    default boolean comparesRows() {
        return false;
    }

    /** A query for the server's time in UTC, as {@code 2026-01-31 23:59:00}; empty to use this machine's clock. */
    default Optional<String> clockQuery() {
        return Optional.empty();
    }

    /** An integer, not negative, that spreads a column's values evenly; NULL only for NULL. */
    default Optional<String> hash(SourceColumn column) {
        return Optional.empty();
    }

    /**
     * A hash of these values, of at least 60 bits, that tells NULL from empty and that {@code SUM} adds without
     * overflow. Without one, Sluice fetches the rows to fingerprint them.
     */
    default Optional<String> rowHash(List<SourceColumn> columns) {
        return Optional.empty();
    }

    /**
     * The first seven hex digits, as a 64-bit integer, of the MD5 of the UTF-8 text of these integer or string columns
     * joined by '|', with NULLs left out. The sink computes the same, so that the two can compare keys.
     */
    default Optional<String> keyHash(List<SourceColumn> columns) {
        return Optional.empty();
    }

    /** About {@code fraction} of the rows, spread over all of them; empty if the database cannot sample. */
    default Optional<Selection> sample(Table table, Selection rows, double fraction) {
        return Optional.empty();
    }
}
