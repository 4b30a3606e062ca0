package dev.sluice.discover;

import dev.sluice.source.SourceColumn;
import dev.sluice.source.Table;
import dev.sluice.type.DeltaType;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses what columns are for, from their names and types. No row is read. */
final class ColumnHints {
    private static final Pattern CHANGED = Pattern.compile(
            "(row_?|record_?|sys_?|system_?|date_?|time_?|dt_?|ts_?)?(last_?)?(updated?|modified|modification|modify|mod|changed?|edited)(_?(at|on|when|time|ts|date|dt|datetime|timestamp|stamp))*(_?utc)?|mtime");
    private static final Pattern PERSONAL = Pattern.compile(
            "(.*_)?(e_?mail|(tele|cell|mobile)?phone|mobile|fax|(first|last|middle|full|given|family|maiden|user|contact)_?name|surname|birth(day|date)?|dob|ssn|social_security"
                    + "|passport|national_id|tax_id|iban|card_?(number|no)|credit_?card|cvv|password|salary|gender|address\\d?|street|post(al)?_?code|zip(code)?|ip)(_.*)?");
    private static final Pattern ABOUT_ANOTHER =
            Pattern.compile("(is|has)_.*|.*(?<!national|tax)_(id|type|count|at|verified)");
    private static final Pattern PEOPLE =
            Pattern.compile("(?i).*(customer|user|employee|person|people|contact|patient|member)s?\\W*");

    private ColumnHints() {}

    /** The column that most surely grows with every change of a row. A time of creation does not. */
    static Optional<SourceColumn> watermark(Table table) {
        return table.columns().stream()
                .filter(column -> isRowVersion(column)
                        || (isTime(column) && CHANGED.matcher(words(column)).matches()))
                .max(Comparator.comparing(ColumnHints::isRowVersion)
                        .thenComparing(table::hasIndexOn)
                        .thenComparing(column -> !column.nullable()));
    }

    static boolean isRowVersion(SourceColumn column) {
        return column.type().name().equalsIgnoreCase("rowversion");
    }

    static List<String> personal(Table table) {
        return table.columns().stream()
                .filter(column -> !column.type().delta().equals(DeltaType.BOOLEAN)
                        && !ABOUT_ANOTHER.matcher(words(column)).matches())
                .filter(column -> PERSONAL.matcher(words(column)).matches()
                        || (words(column).equals("name")
                                && PEOPLE.matcher(table.from()).matches()))
                .map(SourceColumn::name)
                .toList();
    }

    private static boolean isTime(SourceColumn column) {
        return Set.of(DeltaType.TIMESTAMP, DeltaType.TIMESTAMP_NTZ, DeltaType.DATE)
                .contains(column.type().delta());
    }

    /** "LastName" and "Last Name" are both last_name. */
    private static String words(SourceColumn column) {
        return column.name()
                .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[ -]+", "_")
                .replaceFirst("^_+", "")
                .toLowerCase(Locale.ROOT);
    }
}
