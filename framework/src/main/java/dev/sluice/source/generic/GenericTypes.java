package dev.sluice.source.generic;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.ColumnType.Trait;
import dev.sluice.source.Decimals;
import dev.sluice.source.Wire;
import dev.sluice.source.jdbc.JdbcColumn;
import dev.sluice.type.DeltaType;
import java.sql.Types;
import java.util.Locale;

/** Rules by JDBC's type codes. No cast is portable, so a value's text is the one that its driver gives. */
final class GenericTypes {
    private GenericTypes() {}

    static ColumnType of(JdbcColumn column) {
        String name = column.typeName();
        boolean unsigned = name.toLowerCase(Locale.ROOT).matches(".*unsigned.*|u(tiny|small|big)?int.*");
        return switch (column.jdbcType()) {
            case Types.BOOLEAN -> text(name, DeltaType.BOOLEAN);
            case Types.BIT -> text(name, column.precision() > 1 ? DeltaType.STRING : DeltaType.BOOLEAN);
            // JDBC leaves open whether a TINYINT has a sign.
            case Types.TINYINT -> number(name, DeltaType.SHORT);
            case Types.SMALLINT -> number(name, unsigned ? DeltaType.INTEGER : DeltaType.SHORT);
            case Types.INTEGER -> number(name, unsigned ? DeltaType.LONG : DeltaType.INTEGER);
            case Types.BIGINT -> number(name, unsigned ? DeltaType.decimal(20, 0) : DeltaType.LONG);
            case Types.REAL -> text(name, DeltaType.FLOAT);
            case Types.FLOAT, Types.DOUBLE -> text(name, DeltaType.DOUBLE);
            case Types.DECIMAL, Types.NUMERIC -> Decimals.of(name, column.precision(), column.scale(), "{}");
            case Types.DATE -> text(name, DeltaType.DATE).ordered(Axis.DATE, "{d {}}");
            case Types.TIMESTAMP -> text(name, DeltaType.TIMESTAMP_NTZ).ordered(Axis.LOCAL_TIME, "{ts {}}");
            // JDBC has no literal with a zone.
            case Types.TIMESTAMP_WITH_TIMEZONE -> text(name, DeltaType.TIMESTAMP);
            case Types.CHAR, Types.VARCHAR, Types.NCHAR, Types.NVARCHAR ->
                text(name, DeltaType.STRING).ordered(Axis.ORDERED, "{}").with(Trait.LOOSE_EQUALITY);
            case Types.BINARY, Types.VARBINARY -> ColumnType.of(name, DeltaType.BINARY, Wire.NATIVE, "{}");
            case Types.LONGVARBINARY, Types.BLOB ->
                ColumnType.of(name, DeltaType.BINARY, Wire.NATIVE, "{}").with(Trait.LARGE);
            case Types.LONGVARCHAR, Types.LONGNVARCHAR, Types.CLOB, Types.NCLOB ->
                text(name, DeltaType.STRING).with(Trait.LARGE);
            default -> text(name, DeltaType.STRING);
        };
    }

    private static ColumnType number(String name, DeltaType delta) {
        return text(name, delta).ordered(Axis.NUMBER, "{}");
    }

    private static ColumnType text(String name, DeltaType delta) {
        return ColumnType.of(name, delta, Wire.TEXT, "{}");
    }
}
