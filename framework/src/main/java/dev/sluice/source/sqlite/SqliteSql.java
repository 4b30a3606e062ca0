package dev.sluice.source.sqlite;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import dev.sluice.type.DeltaType;
import java.util.Optional;

final class SqliteSql implements Sql {
    private static final long SAMPLE_STEPS = 1L << 30;

    /** As text, an infinity would sort above every number. */
    @Override
    public String literal(SourceColumn column, String value) {
        return column.type().axis() == Axis.NUMBER && value.matches("-?Infinity")
                ? value.replace("Infinity", "9e999")
                : Sql.super.literal(column, value);
    }

    @Override
    public String limit(String select, long rows) {
        return select + " LIMIT " + rows;
    }

    @Override
    public String mod(String dividend, long divisor) {
        return "((" + dividend + ") % " + divisor + ")";
    }

    @Override
    public Optional<String> hash(SourceColumn column) {
        return Optional.of(SqliteConnector.HASH + "(quote(" + column.sql() + "))");
    }

    @Override
    public Optional<Selection> sample(Table table, Selection rows, double fraction) {
        return Optional.of(rows.where("abs(random() % " + SAMPLE_STEPS + ") < " + Math.round(fraction * SAMPLE_STEPS)));
    }

    /**
     * Times are text, whatever the column declares, and '2026-01-01T10:00Z' sorts after '2026-01-01 11:00', so they are
     * compared in one spelling. A value of another kind has no stamp: its row is always looked at, and so arrives or is
     * refused by name.
     */
    @Override
    public SourceColumn asStamp(SourceColumn column) {
        ColumnType type = column.type();
        if (type.axis() == Axis.NUMBER) {
            return compared(
                    column,
                    "CASE WHEN typeof({}) IN ('integer', 'real') THEN {} END",
                    type.ordered(Axis.NUMBER, "CAST({} AS NUMERIC)"));
        }
        if (!type.axis().isMeasurable() && !type.delta().equals(DeltaType.STRING)) {
            return column;
        }
        Axis axis = type.axis().isMeasurable() ? type.axis() : Axis.LOCAL_TIME;
        String time = axis == Axis.DATE ? "date({})" : "strftime('%Y-%m-%d %H:%M:%f', {})";
        return compared(
                column,
                "CASE WHEN {} GLOB '[0-9][0-9][0-9][0-9]-*' THEN " + time + " END",
                type.ordered(axis, "{}", time));
    }

    private static SourceColumn compared(SourceColumn column, String template, ColumnType type) {
        return new SourceColumn(column.name(), ColumnType.fill(template, column.sql()), type, true);
    }
}
