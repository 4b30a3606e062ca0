package dev.sluice.source.oracle;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.ColumnType.Trait;
import dev.sluice.source.Decimals;
import dev.sluice.source.Wire;
import dev.sluice.source.jdbc.JdbcColumn;
import dev.sluice.type.DeltaType;
import java.sql.Types;

/** The rules of Oracle's types. The server prints every time, since the driver would go through the JVM's zone. */
final class OracleTypes {
    /** The scale that the driver reports for a NUMBER without one, and for a FLOAT. */
    private static final int FLOATING_SCALE = -127;

    /** The shortest form leaves out the zero before a point. */
    private static final String NUMBER =
            "CASE WHEN ABS({}) < 1 THEN REGEXP_REPLACE(REGEXP_REPLACE(TO_CHAR({}, 'TM9'), '^[.]', '0.'), '^-[.]', '-0.') ELSE TO_CHAR({}, 'TM9') END";

    private static final String TIME_LITERAL = "TO_TIMESTAMP({}, 'YYYY-MM-DD HH24:MI:SS.FF9')";

    private OracleTypes() {}

    static ColumnType of(JdbcColumn column) {
        String name = column.typeName();
        return switch (name.replaceAll("\\(\\d+\\)", "")) {
            case "NUMBER", "FLOAT" ->
                Decimals.of(
                        name,
                        column.scale() == FLOATING_SCALE || name.equals("FLOAT") ? 0 : column.precision(),
                        column.scale(),
                        NUMBER);
            case "BINARY_FLOAT" -> floating(name, DeltaType.FLOAT);
            case "BINARY_DOUBLE" -> floating(name, DeltaType.DOUBLE);
            case "BOOLEAN" -> ColumnType.of(name, DeltaType.BOOLEAN, Wire.NATIVE, "TO_CHAR({})");
            // Beside a TIMESTAMP, the column itself would be converted, and its index not used.
            case "DATE" ->
                text(name, DeltaType.TIMESTAMP_NTZ, time("{}", ""))
                        .ordered(Axis.LOCAL_TIME, "CAST(" + TIME_LITERAL + " AS DATE)");
            case "TIMESTAMP" ->
                text(name, DeltaType.TIMESTAMP_NTZ, time("{}", ".FF9")).ordered(Axis.LOCAL_TIME, TIME_LITERAL);
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMP WITH LOCAL TIME ZONE" ->
                text(name, DeltaType.TIMESTAMP, time("SYS_EXTRACT_UTC({})", ".FF9"))
                        .ordered(Axis.INSTANT, "FROM_TZ(" + TIME_LITERAL + ", '+00:00')");
            case "VARCHAR2" -> text(name, DeltaType.STRING, "{}").ordered(Axis.ORDERED, "{}");
            case "CHAR" ->
                text(name, DeltaType.STRING, "{}").ordered(Axis.ORDERED, "{}").with(Trait.LOOSE_EQUALITY);
            // A literal passes through the database's character set, which may not hold the national one's characters.
            case "NVARCHAR2" -> national(name);
            case "NCHAR" -> national(name).with(Trait.LOOSE_EQUALITY);
            case "RAW" ->
                ColumnType.of(name, DeltaType.BINARY, Wire.NATIVE, "{}")
                        .printedAs("RAWTOHEX({})")
                        .ordered(Axis.ORDERED, "RAWTOHEX({})", "HEXTORAW({})");
            case "BLOB", "LONG RAW", "BFILE" ->
                ColumnType.ofText(name, DeltaType.BINARY, Wire.NATIVE, name.equals("BFILE") ? "TO_BLOB({})" : "{}")
                        .with(Trait.LARGE);
            case "INTERVALYM", "INTERVALDS", "INTERVAL YEAR TO MONTH", "INTERVAL DAY TO SECOND" ->
                text(name, DeltaType.STRING, "TO_CHAR({})");
            case "ROWID", "UROWID" -> text(name, DeltaType.STRING, "CAST({} AS VARCHAR2(4000))");
            case "SYS.XMLTYPE", "XMLTYPE" -> large(name, "XMLSERIALIZE(CONTENT {} AS CLOB)");
            case "JSON" -> large(name, "JSON_SERIALIZE({} RETURNING CLOB)");
            case "VECTOR" -> large(name, "FROM_VECTOR({} RETURNING CLOB)");
            case "MDSYS.SDO_GEOMETRY" -> large(name, "SDO_UTIL.TO_WKTGEOMETRY({})");
            // Objects and collections have no text but their XML.
            default ->
                column.jdbcType() == Types.STRUCT || column.jdbcType() == Types.ARRAY
                        ? large(
                                name,
                                "CASE WHEN {} IS NOT NULL THEN XMLSERIALIZE(CONTENT XMLELEMENT(\"value\", {}) AS CLOB) END")
                        : large(name, "{}");
        };
    }

    private static String time(String value, String fraction) {
        return "REPLACE(TO_CHAR(" + value + ", 'YYYY-MM-DD HH24:MI:SS" + fraction + " BC'), ' AD')";
    }

    private static ColumnType floating(String name, DeltaType delta) {
        String text = "REPLACE(REPLACE(TO_CHAR({}), 'Inf', 'Infinity'), 'Nan', 'NaN')";
        return ColumnType.of(name, delta, Wire.NATIVE, text);
    }

    private static ColumnType national(String name) {
        return text(name, DeltaType.STRING, "{}").ordered(Axis.ORDERED, "ASCIISTR({})", "UNISTR({})");
    }

    private static ColumnType large(String name, String template) {
        return text(name, DeltaType.STRING, template).with(Trait.LARGE);
    }

    private static ColumnType text(String name, DeltaType delta, String template) {
        return ColumnType.ofText(name, delta, Wire.TEXT, template);
    }
}
