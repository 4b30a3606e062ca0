package dev.sluice.source.h2;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.ColumnType.Trait;
import dev.sluice.source.Decimals;
import dev.sluice.source.Wire;
import dev.sluice.source.jdbc.JdbcColumn;
import dev.sluice.type.DeltaType;
import java.sql.Types;

/** The rules of H2's types. A type without a rule is its printed text. */
final class H2Types {
    private static final String CAST = "CAST({} AS VARCHAR)";
    private static final String ARRAY = " ARRAY";

    private H2Types() {}

    static ColumnType of(JdbcColumn column) {
        String name = column.typeName();
        if (name.endsWith(ARRAY)) {
            return array(
                    name, of(new JdbcColumn(name.substring(0, name.length() - ARRAY.length()), Types.OTHER, 0, 0)));
        }
        return switch (name) {
            case "BOOLEAN" -> plain(name, DeltaType.BOOLEAN);
            case "TINYINT" -> plain(name, DeltaType.BYTE).ordered(Axis.NUMBER, "{}");
            case "SMALLINT" -> plain(name, DeltaType.SHORT).ordered(Axis.NUMBER, "{}");
            case "INTEGER" -> plain(name, DeltaType.INTEGER).ordered(Axis.NUMBER, "{}");
            case "BIGINT" -> plain(name, DeltaType.LONG).ordered(Axis.NUMBER, "{}");
            case "REAL" -> plain(name, DeltaType.FLOAT).ordered(Axis.NUMBER, "CAST({} AS REAL)");
            case "DOUBLE PRECISION" ->
                plain(name, DeltaType.DOUBLE).ordered(Axis.NUMBER, "CAST({} AS DOUBLE PRECISION)");
            case "NUMERIC", "DECIMAL" -> Decimals.of(name, column.precision(), column.scale(), CAST);
            case "DECFLOAT" -> Decimals.of(name, 0, 0, CAST);
            case "DATE" -> text(name, DeltaType.DATE, CAST).ordered(Axis.DATE, "DATE {}");
            case "TIMESTAMP" -> text(name, DeltaType.TIMESTAMP_NTZ, CAST).ordered(Axis.LOCAL_TIME, "TIMESTAMP {}");
            case "TIMESTAMP WITH TIME ZONE" ->
                text(name, DeltaType.TIMESTAMP, CAST).ordered(Axis.INSTANT, "CAST({} AS TIMESTAMP(9) WITH TIME ZONE)");
            case "TIME" -> text(name, DeltaType.STRING, CAST).ordered(Axis.ORDERED, "TIME {}");
            case "UUID" -> text(name, DeltaType.STRING, CAST).ordered(Axis.ORDERED, "CAST({} AS UUID)");
            // The database's collation may make any text case-blind.
            case "CHARACTER", "CHARACTER VARYING", "VARCHAR_IGNORECASE" ->
                text(name, DeltaType.STRING, "{}").ordered(Axis.ORDERED, "{}").with(Trait.LOOSE_EQUALITY);
            case "CHARACTER LARGE OBJECT" -> text(name, DeltaType.STRING, CAST).with(Trait.LARGE);
            case "BINARY", "BINARY VARYING" -> bytes(name, "{}").ordered(Axis.ORDERED, "RAWTOHEX({})", "X{}");
            case "BINARY LARGE OBJECT", "JAVA_OBJECT" ->
                bytes(name, "CAST({} AS VARBINARY)").with(Trait.LARGE);
            default -> text(name, DeltaType.STRING, CAST);
        };
    }

    /** H2 prints an array without quoting its elements, so even one that arrives as a string is JSON. */
    private static ColumnType array(String name, ColumnType element) {
        if (element.delta().element() != null
                || element.delta().equals(DeltaType.BINARY)
                || name.endsWith(ARRAY + ARRAY)) {
            return text(name, DeltaType.STRING, "CAST(CAST({} AS JSON) AS VARCHAR)");
        }
        String json = "CAST(CAST(CAST({} AS VARCHAR ARRAY) AS JSON) AS VARCHAR)";
        return text(name, DeltaType.arrayOf(element.delta()), json);
    }

    private static ColumnType bytes(String name, String template) {
        return ColumnType.ofText(name, DeltaType.BINARY, Wire.NATIVE, template).printedAs("RAWTOHEX(" + template + ")");
    }

    private static ColumnType plain(String name, DeltaType delta) {
        return ColumnType.of(name, delta, Wire.NATIVE, CAST);
    }

    private static ColumnType text(String name, DeltaType delta, String template) {
        return ColumnType.ofText(name, delta, Wire.TEXT, template);
    }
}
