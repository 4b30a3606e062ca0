package dev.sluice.source;

import dev.sluice.spec.Name;
import java.util.List;

/**
 * A table, view or query of the source.
 *
 * @param from the SQL that follows FROM
 * @param primaryKey empty if there is none, or it does not keep the rows of {@code from} unique
 * @param indexes the columns of each ordered index that covers all rows, the primary key's too
 * @param estimatedRows from statistics; {@link #UNKNOWN} if there are none
 * @param bytes the size of the rows with their long values; {@link #UNKNOWN} if not known
 */
public record Table(
        String from,
        Kind kind,
        List<SourceColumn> columns,
        List<String> primaryKey,
        List<List<String>> indexes,
        long estimatedRows,
        long bytes) {
    public static final long UNKNOWN = -1;

    public enum Kind {
        TABLE,
        PARTITION,
        VIEW,
        QUERY
    }

    public static Table ofQuery(String from, List<SourceColumn> columns) {
        return new Table(from, Kind.QUERY, columns, List.of(), List.of(), UNKNOWN, UNKNOWN);
    }

    /** Whether the rows are stored, so that indexes and statistics are known. */
    public boolean isStored() {
        return kind == Kind.TABLE || kind == Kind.PARTITION;
    }

    public boolean hasIndexOn(SourceColumn column) {
        return indexes.stream()
                .anyMatch(index -> !index.isEmpty() && index.get(0).equals(column.name()));
    }

    public SourceColumn column(String exactName) {
        return columns.stream()
                .filter(column -> column.name().equals(exactName))
                .findFirst()
                .orElseThrow();
    }

    public SourceColumn column(Name name) {
        return column(name.among(columns.stream().map(SourceColumn::name).toList()));
    }
}
