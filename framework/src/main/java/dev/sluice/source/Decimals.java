package dev.sluice.source;

import dev.sluice.source.ColumnType.Trait;
import dev.sluice.type.DeltaType;

/** The rule for decimals, which all databases share. */
public final class Decimals {
    private Decimals() {}

    /**
     * A Delta decimal if one holds every value, else exact text.
     *
     * @param precision 0 if none is declared
     * @param scale may be negative, or above the precision
     * @param text the template for the value's text, which is what is selected unless a Delta decimal holds it
     */
    public static ColumnType of(String name, int precision, int scale, String text) {
        ColumnType asText =
                ColumnType.ofText(name, DeltaType.STRING, Wire.TEXT, text).ordered(Axis.NUMBER, "{}");
        if (precision <= 0) {
            return asText.with(Trait.UNCONSTRAINED_DECIMAL).with(Trait.LOOSE_EQUALITY);
        }
        int digits = Math.max(precision - Math.min(scale, 0), scale);
        return digits > DeltaType.MAX_PRECISION
                ? asText.with(Trait.WIDE_DECIMAL)
                : ColumnType.of(name, DeltaType.decimal(digits, Math.max(scale, 0)), Wire.NATIVE, text)
                        .ordered(Axis.NUMBER, "{}");
    }
}
