package dev.sluice.source;

/** A column of the source; {@code sql} is its name, quoted. */
public record SourceColumn(String name, String sql, ColumnType type, boolean nullable) {
    public String select() {
        return ColumnType.fill(type.select(), sql);
    }

    public String text() {
        return ColumnType.fill(type.text(), sql);
    }

    public String bound() {
        return ColumnType.fill(type.bound(), sql);
    }
}
