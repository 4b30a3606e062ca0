package dev.sluice.source.mysql;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.ColumnType.Trait;
import dev.sluice.source.Decimals;
import dev.sluice.source.Wire;
import dev.sluice.type.DeltaType;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The rules of MySQL's and MariaDB's types. A type without a rule is its printed text. */
final class MySqlTypes {
    private static final String CAST = "CAST({} AS CHAR)";
    /** A text beyond max_allowed_packet would be NULL; the overflow makes that an error which names the column. */
    private static final String WELL_KNOWN_TEXT =
            "IFNULL(IF(ST_SRID({}) = 0, ST_AsText({}), CONCAT('SRID=', ST_SRID({}), ';', ST_AsText({}))), ~0 + NULLIF(LENGTH({}), 0))";

    /** The server prints a question mark for a byte that its character set lacks. FF is in no UTF-8 text. */
    private static final String UTF8_UNLESS_LOST =
            "IF(LOCATE('?', CONVERT(REPLACE({}, '?', '') USING utf8mb4) COLLATE utf8mb4_bin), X'FF', CONVERT(CONVERT({} USING utf8mb4) USING binary))";
    /** Some character sets have two codes for one character. A bound that came back as the other would be out of order. */
    private static final String IF_IT_CONVERTS_BACK =
            "IF(HEX(CONVERT(CONVERT({} USING utf8mb4) USING %s)) = HEX({}), {}, NULL)";
    /** The collations of character sets that the server converts with no loss. */
    private static final Pattern LOSSLESS = Pattern.compile("(utf|ucs2_|latin1_).*|binary|");

    /** As in {@code decimal(12,2) unsigned}. */
    private static final Pattern DECLARED = Pattern.compile("(\\w+)(?:\\((\\d+)(?:,(\\d+))?\\))?(.*)", Pattern.DOTALL);

    private MySqlTypes() {}

    /** @param collation empty if there is none */
    static ColumnType of(String declared, String collation) {
        Matcher parts = DECLARED.matcher(declared.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return text(declared, CAST);
        }
        boolean unsigned = parts.group(4).contains("unsigned");
        int size = Integer.parseInt(requireNonNullElse(parts.group(2), "0"));
        return switch (parts.group(1)) {
            case "tinyint" -> number(declared, unsigned ? DeltaType.SHORT : DeltaType.BYTE);
            case "smallint" -> number(declared, unsigned ? DeltaType.INTEGER : DeltaType.SHORT);
            case "mediumint" -> number(declared, DeltaType.INTEGER);
            case "int", "integer" -> number(declared, unsigned ? DeltaType.LONG : DeltaType.INTEGER);
            case "bigint" -> number(declared, unsigned ? DeltaType.decimal(20, 0) : DeltaType.LONG);
            case "decimal" ->
                Decimals.of(declared, size, Integer.parseInt(requireNonNullElse(parts.group(3), "0")), CAST);
            // A float prints only six digits, and an index rounds the literal that it is compared with.
            case "float" -> plain(declared, DeltaType.FLOAT, "CAST({} * 1e0 AS CHAR)");
            // With declared places, a double is compared only to those places.
            case "double" ->
                size == 0
                        ? number(declared, DeltaType.DOUBLE)
                        : plain(declared, DeltaType.DOUBLE, "CAST({} * 1e0 AS CHAR)");
            // Small numbers are read as years of two digits, so only the column's own values can be bounds.
            case "year" -> plain(declared, DeltaType.SHORT, CAST).ordered(Axis.ORDERED, "{}");
            case "date" -> time(declared, DeltaType.DATE, Axis.DATE);
            case "datetime" -> time(declared, DeltaType.TIMESTAMP_NTZ, Axis.LOCAL_TIME);
            case "timestamp" -> time(declared, DeltaType.TIMESTAMP, Axis.INSTANT);
            case "time" -> text(declared, CAST).ordered(Axis.ORDERED, "CAST({} AS TIME(6))");
            case "bit" -> text(declared, "LPAD(BIN({} + 0), " + size + ", '0')");
            case "char", "varchar", "tinytext", "text" -> characters(declared, collation);
            case "mediumtext", "longtext" -> characters(declared, collation).with(Trait.LARGE);
            // Sorted by their place in the declaration, but compared as text.
            case "enum", "set" -> text(declared, "{}");
            case "json" -> text(declared, "CONVERT({} USING utf8mb4)").with(Trait.LARGE);
            case "uuid", "inet4", "inet6" -> text(declared, CAST).ordered(Axis.ORDERED, "{}");
            case "binary", "varbinary", "tinyblob" -> bytes(declared).ordered(Axis.ORDERED, "HEX({})", "UNHEX({})");
            case "blob", "mediumblob", "longblob", "vector" -> bytes(declared).with(Trait.LARGE);
            case "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" -> text(declared, WELL_KNOWN_TEXT).with(Trait.LARGE);
            default -> text(declared, CAST);
        };
    }

    /** A part-zero date keeps its place among the others, so that an index can find the rows without a stamp. */
    private static ColumnType time(String name, DeltaType delta, Axis axis) {
        return plain(name, delta, CAST).ordered(axis, "{}").missingIf("{} IS NULL OR {} = '0000-00-00'");
    }

    /** Even the Unicode character sets let halves of surrogate pairs in. Most binary collations ignore trailing spaces. */
    private static ColumnType characters(String name, String collation) {
        boolean lossless = LOSSLESS.matcher(collation).matches();
        String bound = lossless ? "{}" : IF_IT_CONVERTS_BACK.formatted(StringUtils.substringBefore(collation, "_"));
        ColumnType type = text(name, "{}")
                .unvouched(lossless ? "{}" : UTF8_UNLESS_LOST, "CONVERT({} USING binary)")
                .ordered(Axis.ORDERED, bound, "{}");
        return collation.matches(".*_(nopad|0900)_bin") ? type : type.with(Trait.LOOSE_EQUALITY);
    }

    private static ColumnType bytes(String name) {
        return plain(name, DeltaType.BINARY, "{}").printedAs("HEX({})");
    }

    private static ColumnType number(String name, DeltaType delta) {
        return plain(name, delta, CAST).ordered(Axis.NUMBER, "{}");
    }

    private static ColumnType plain(String name, DeltaType delta, String text) {
        return ColumnType.of(name, delta, Wire.NATIVE, text);
    }

    private static ColumnType text(String name, String template) {
        return ColumnType.ofText(name, DeltaType.STRING, Wire.TEXT, template);
    }
}
