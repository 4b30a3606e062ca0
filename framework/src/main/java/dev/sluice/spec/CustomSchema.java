package dev.sluice.spec;

import dev.sluice.error.Nearest;
import dev.sluice.type.DeltaType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code customSchema}, as a map or in Spark's string form. */
final class CustomSchema {
    private static final String TYPES =
            "boolean, tinyint, smallint, int, bigint, float, double, decimal(p,s), string, binary, date, timestamp, timestamp_ntz";
    private static final Pattern FIELD = Pattern.compile(
            "\\G\\s*(?:`((?:[^`]++|``)++)`|([^\\s,:`]++))\\s*:?\\s*((?:[^,(]++|\\([^)]*+\\))++)(?:,|\\z)");

    private CustomSchema() {}

    static Map<Name, DeltaType> read(Value value) {
        return value.name()
                .map(text -> fromString(value, text))
                .orElseGet(() -> value.map(entry -> entry.text().flatMap(type -> type(entry, type))));
    }

    private static Map<Name, DeltaType> fromString(Value value, Name text) {
        Map<Name, DeltaType> types = new LinkedHashMap<>();
        Matcher field = FIELD.matcher(text.text());
        int end = 0;
        while (field.find()) {
            end = field.end();
            Name column = new Name(
                    field.group(1) == null ? field.group(2) : field.group(1).replace("``", "`"), text.at());
            if (types.containsKey(column)) {
                value.reject("'customSchema' names the column '" + column + "' twice.");
            }
            type(value, field.group(3).strip()).ifPresent(type -> types.put(column, type));
        }
        if (!text.text().substring(end).isBlank()) {
            value.reject("Write 'customSchema' as a map, or as \"amount DECIMAL(38,10), `Line No` INT\".");
        }
        return Collections.unmodifiableMap(types);
    }

    private static Optional<DeltaType> type(Value value, String text) {
        Optional<DeltaType> type = DeltaType.parse(text);
        if (type.isEmpty()) {
            value.reject("'" + text + "' is not a type that Sluice writes." + advice(text.toLowerCase(Locale.ROOT)));
        }
        return type;
    }

    private static String advice(String type) {
        if (type.contains("(") && !type.contains(")")) {
            return " Inside { }, put quotes around a type with a comma.";
        }
        if (type.startsWith("decimal(")) {
            return " A decimal has 1 to 38 digits, and a scale no greater than that.";
        }
        return Nearest.hint(type.matches(".*(char|text).*") ? "string" : type, List.of(TYPES.split(", ")))
                + " The types are " + TYPES + ", and array<...> of these.";
    }
}
