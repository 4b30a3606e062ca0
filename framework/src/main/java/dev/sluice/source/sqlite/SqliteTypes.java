package dev.sluice.source.sqlite;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.ColumnType.Trait;
import dev.sluice.source.Session;
import dev.sluice.source.Wire;
import dev.sluice.type.DeltaType;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The rules of SQLite's declared types. A column may hold any value whatever it declares, so every value is selected as
 * text, which either fits the type exactly or is refused.
 */
final class SqliteTypes {
    /** A cast may print a real short; quote does not. It spells an infinity 9.0e+999, and bytes X'00'. */
    private static final String TEXT = """
            CASE typeof({}) WHEN 'real' THEN replace(quote({}), '9.0e+999', 'Infinity') WHEN 'blob' THEN quote({}) \
            ELSE CAST({} AS TEXT) END""";

    private static final Pattern DECIMAL =
            Pattern.compile("(?:dec|decimal|numeric|number) ?\\( ?(\\d{1,4}) ?(?:, ?(\\d{1,4}) ?)?\\)");

    private final boolean collated;
    private final Wire wire;

    /** @param collated whether text may have a collation other than the binary one */
    SqliteTypes(Session session, boolean collated) {
        this.collated = collated;
        // SQLite stores whatever bytes it is given as text, and the driver would replace those that are not UTF-8.
        this.wire = session.value("PRAGMA encoding").orElseThrow().equals("UTF-8") ? Wire.UTF8 : Wire.TEXT;
    }

    /** In the order of SQLite's own rules of affinity. */
    ColumnType of(String declared) {
        String name = declared.toLowerCase(Locale.ROOT).strip();
        if (name.contains("int") && !name.contains("point") && !name.contains("interval")) {
            return text(declared, DeltaType.LONG).ordered(Axis.NUMBER, "{}");
        }
        if (name.matches(".*(char|clob|text).*")) {
            ColumnType type = text(declared, DeltaType.STRING).ordered(Axis.ORDERED, "{}");
            return collated ? type.with(Trait.LOOSE_EQUALITY) : type;
        }
        if (name.matches(".*(blob|binary).*")) {
            return ColumnType.ofText(declared, DeltaType.BINARY, Wire.NATIVE, "CAST({} AS BLOB)")
                    .printedAs(TEXT)
                    .with(Trait.LARGE);
        }
        if (name.matches(".*(real|floa|doub).*")) {
            return text(declared, DeltaType.DOUBLE).ordered(Axis.NUMBER, "{}");
        }
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            Optional<DeltaType> sized = DeltaType.parse(
                    "decimal(" + decimal.group(1) + "," + requireNonNullElse(decimal.group(2), "0") + ")");
            ColumnType type = text(declared, sized.orElse(DeltaType.STRING)).ordered(Axis.NUMBER, "{}");
            return sized.isPresent() ? type : type.with(Trait.WIDE_DECIMAL);
        }
        return switch (name.replaceFirst("[ (].*", "")) {
            case "dec", "decimal", "numeric", "number" ->
                text(declared, DeltaType.STRING).ordered(Axis.NUMBER, "{}").with(Trait.UNCONSTRAINED_DECIMAL);
            case "bool", "boolean" -> text(declared, DeltaType.BOOLEAN);
            case "date" -> text(declared, DeltaType.DATE).ordered(Axis.DATE, "{}");
            case "datetime", "timestamp" ->
                name.endsWith("with time zone")
                        ? text(declared, DeltaType.TIMESTAMP).ordered(Axis.INSTANT, "{}")
                        : text(declared, DeltaType.TIMESTAMP_NTZ).ordered(Axis.LOCAL_TIME, "{}");
            case "timestamptz" -> text(declared, DeltaType.TIMESTAMP).ordered(Axis.INSTANT, "{}");
            // Numbers sort before text, and their text does not say that they were numbers.
            default -> text(declared.isEmpty() ? "any" : declared, DeltaType.STRING);
        };
    }

    private ColumnType text(String name, DeltaType delta) {
        return ColumnType.ofText(name, delta, wire, TEXT);
    }
}
