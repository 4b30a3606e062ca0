package dev.sluice.source;

import static java.util.stream.Collectors.toSet;

import dev.sluice.type.DeltaType;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the rules of one source type, for both readers. The SQL is in templates, where {@code {}} stands for the column
 * or, in {@code literal}, for the value.
 *
 * @param name as the source names the type
 * @param select what the direct reader selects, and takes as {@code wire} says
 * @param text the value as exact text, which {@link TextValues} reads: what Spark's reader selects, and what a mask or
 *     a {@code customSchema} type starts from. Bytes stay bytes; an array is a JSON array of texts
 * @param printed the value as the database prints it, for {@code customSchema: string}; for text that is
 *     {@link #unvouched}, the bytes to check
 * @param stored what {@code customSchema: binary} selects, where that is not the printed text
 * @param bound the value as text that {@code literal} takes back and, on a measurable axis, {@link Axis#position} reads;
 *     NULL for a value that no literal gives back
 * @param literal takes a quoted string or, on the NUMBER axis, mostly a bare number
 * @param missing the condition under which the value arrives as NULL, where that is more than IS NULL
 */
public record ColumnType(
        String name,
        DeltaType delta,
        Wire wire,
        String select,
        String text,
        String printed,
        @Nullable String stored,
        Axis axis,
        String bound,
        String literal,
        @Nullable String missing,
        Set<Trait> traits) {

    public enum Trait {
        /** Values that are spelt differently can be equal: by letter case, accents, or trailing spaces or zeros. */
        LOOSE_EQUALITY,
        /** A decimal without a declared precision, to which {@code unconstrainedDecimal} applies. */
        UNCONSTRAINED_DECIMAL,
        /** A decimal of more than 38 digits. */
        WIDE_DECIMAL,
        /** Values may be far longer than a usual field, so few rows are fetched at a time. */
        LARGE
    }

    /** A type that is selected as it is, with this template for its text. */
    public static ColumnType of(String name, DeltaType delta, Wire wire, String text) {
        return new ColumnType(name, delta, wire, "{}", text, text, null, Axis.NONE, text, "{}", null, Set.of());
    }

    /** A type that is always selected as text. */
    public static ColumnType ofText(String name, DeltaType delta, Wire wire, String text) {
        return of(name, delta, wire, text).selecting(text);
    }

    public static String fill(String template, String sql) {
        return template.replace("{}", sql);
    }

    public ColumnType selecting(String template) {
        return new ColumnType(
                name, delta, wire, template, text, printed, stored, axis, bound, literal, missing, traits);
    }

    public ColumnType printedAs(String template) {
        return new ColumnType(name, delta, wire, select, text, template, stored, axis, bound, literal, missing, traits);
    }

    /** Text that may be invalid in its encoding. {@code utf8} selects bytes, which are UTF-8 only if it is valid. */
    public ColumnType unvouched(String utf8, String storedBytes) {
        return new ColumnType(
                name, delta, Wire.UTF8, utf8, text, utf8, storedBytes, axis, bound, literal, missing, traits);
    }

    public ColumnType ordered(Axis on, String literalTemplate) {
        return ordered(on, bound, literalTemplate);
    }

    public ColumnType ordered(Axis on, String boundTemplate, String literalTemplate) {
        return new ColumnType(
                name, delta, wire, select, text, printed, stored, on, boundTemplate, literalTemplate, missing, traits);
    }

    public ColumnType missingIf(String template) {
        return new ColumnType(name, delta, wire, select, text, printed, stored, axis, bound, literal, template, traits);
    }

    public ColumnType with(Trait trait) {
        Set<Trait> more = Stream.concat(traits.stream(), Stream.of(trait)).collect(toSet());
        return new ColumnType(name, delta, wire, select, text, printed, stored, axis, bound, literal, missing, more);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
