package dev.sluice.source.sqlserver;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.ColumnType.Trait;
import dev.sluice.source.Decimals;
import dev.sluice.source.Wire;
import dev.sluice.type.DeltaType;

/** The rules of SQL Server's types. A type without a rule is its printed text. */
final class SqlServerTypes {
    static final String ROWVERSION = "rowversion";

    private static final String NUMBER = "CONVERT(varchar(50), {})";
    private static final String ISO = "CONVERT(varchar(34), {}, 121)";
    private static final String LONG_TEXT = "CONVERT(nvarchar(max), {})";

    /** Style 3 prints seventeen digits, where the default prints six. */
    private static final String FLOATING = "CONVERT(varchar(30), CAST({} AS float), 3)";

    /** Unlike datetime, datetime2 reads year-month-day in every language. */
    private static final String TIME_LITERAL = "CAST({} AS datetime2(7))";

    private SqlServerTypes() {}

    /**
     * @param declared as in {@code nvarchar(max)}
     * @param collation empty if the type has none
     */
    static ColumnType of(String declared, int precision, int scale, String collation) {
        boolean max = declared.endsWith("(max)");
        return switch (declared.replaceFirst("\\(.*", "")) {
            case "bit" -> ColumnType.of(declared, DeltaType.BOOLEAN, Wire.NATIVE, NUMBER);
            // A tinyint has no sign.
            case "tinyint", "smallint" -> integer(declared, DeltaType.SHORT);
            case "int" -> integer(declared, DeltaType.INTEGER);
            case "bigint" -> integer(declared, DeltaType.LONG);
            case "decimal", "numeric" -> Decimals.of(declared, precision, scale, NUMBER);
            // Money prints only two of its four places.
            case "money", "smallmoney" ->
                Decimals.of(declared, precision, scale, "CONVERT(varchar(50), CAST({} AS decimal(19,4)))");
            case "real" -> ColumnType.of(declared, DeltaType.FLOAT, Wire.NATIVE, FLOATING);
            case "float" ->
                ColumnType.of(declared, DeltaType.DOUBLE, Wire.NATIVE, FLOATING)
                        .ordered(Axis.NUMBER, "CAST({} AS float)");
            case "date" -> text(declared, DeltaType.DATE, ISO).ordered(Axis.DATE, "CAST({} AS date)");
            // It ticks in 1/300 s: beside a datetime2, what prints as .003 is .0033333 and equals no literal.
            case "datetime" ->
                text(declared, DeltaType.TIMESTAMP_NTZ, ISO)
                        .ordered(Axis.LOCAL_TIME, "CAST(" + TIME_LITERAL + " AS datetime)");
            case "datetime2", "smalldatetime" ->
                text(declared, DeltaType.TIMESTAMP_NTZ, ISO).ordered(Axis.LOCAL_TIME, TIME_LITERAL);
            case "datetimeoffset" ->
                text(declared, DeltaType.TIMESTAMP, ISO).ordered(Axis.INSTANT, "CAST({} AS datetimeoffset(7))");
            case "time" -> text(declared, DeltaType.STRING, ISO).ordered(Axis.ORDERED, "CAST({} AS time(7))");
            case "timestamp", ROWVERSION ->
                ColumnType.of(ROWVERSION, DeltaType.LONG, Wire.NATIVE, "CONVERT(varchar(20), CONVERT(bigint, {}))")
                        .selecting("CONVERT(bigint, {})")
                        .ordered(Axis.NUMBER, "CONVERT(binary(8), CAST({} AS bigint))");
            case "uniqueidentifier" ->
                text(declared, DeltaType.STRING, NUMBER).ordered(Axis.ORDERED, "CAST({} AS uniqueidentifier)");
            // Beside Unicode text a varchar sorts by other rules, so the literal takes the column's own collation.
            case "char", "varchar" -> characters(declared, max, "CAST({} COLLATE " + collation + " AS varchar(8000))");
            case "nchar", "nvarchar" -> characters(declared, max, "{}");
            case "binary", "varbinary" ->
                max
                        ? bytes(declared, "{}").with(Trait.LARGE)
                        : bytes(declared, "{}")
                                .ordered(
                                        Axis.ORDERED,
                                        "CONVERT(varchar(max), {}, 2)",
                                        "CONVERT(varbinary(8000), {}, 2)");
            case "image" -> bytes(declared, "CAST({} AS varbinary(max))").with(Trait.LARGE);
            case "geometry", "geography" ->
                text(declared, DeltaType.STRING, "(N'SRID=' + CONVERT(nvarchar(11), {}.STSrid) + N';' + {}.AsTextZM())")
                        .with(Trait.LARGE);
            case "hierarchyid" -> text(declared, DeltaType.STRING, "{}.ToString()");
            case "sql_variant" -> text(declared, DeltaType.STRING, variant());
            default -> text(declared, DeltaType.STRING, LONG_TEXT).with(Trait.LARGE);
        };
    }

    /** A plain conversion would round floats and money, drop seconds, and read bytes as characters. */
    private static String variant() {
        String base = "CAST(SQL_VARIANT_PROPERTY({}, 'BaseType') AS varchar(20))";
        return ("CASE WHEN %1$s IN ('float', 'real') THEN %2$s"
                        + " WHEN %1$s LIKE '%%money' THEN CONVERT(varchar(50), CAST({} AS decimal(19,4)))"
                        + " WHEN %1$s IN ('datetime', 'smalldatetime') THEN CONVERT(varchar(34), CAST({} AS datetime), 121)"
                        + " WHEN %1$s LIKE '%%binary' THEN CONVERT(varchar(max), CAST({} AS varbinary(8000)), 1) ELSE %3$s END")
                .formatted(base, FLOATING, LONG_TEXT);
    }

    private static ColumnType characters(String name, boolean max, String literal) {
        ColumnType type = text(name, DeltaType.STRING, "{}").with(Trait.LOOSE_EQUALITY);
        return max ? type.with(Trait.LARGE) : type.ordered(Axis.ORDERED, literal);
    }

    private static ColumnType bytes(String name, String template) {
        return ColumnType.ofText(name, DeltaType.BINARY, Wire.NATIVE, template)
                .printedAs("CONVERT(varchar(max), " + template + ", 1)");
    }

    private static ColumnType integer(String name, DeltaType delta) {
        return ColumnType.of(name, delta, Wire.NATIVE, NUMBER).ordered(Axis.NUMBER, "{}");
    }

    private static ColumnType text(String name, DeltaType delta, String template) {
        return ColumnType.ofText(name, delta, Wire.TEXT, template);
    }
}
