package dev.sluice.split;

import dev.sluice.source.ColumnType;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.type.BadValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.Function;

/** The least and greatest position of a measurable column. */
public record Span(BigDecimal low, BigDecimal high) {
    /** Empty if the column has no value, or one that has no position, such as NaN. */
    public static Optional<Span> of(Session session, Selection rows, SourceColumn column) {
        // One query each: some databases use an index only for a lone MIN or MAX.
        Function<String, Optional<BigDecimal>> ask = aggregate -> session.value(
                        rows.select(ColumnType.fill(column.type().bound(), aggregate + "(" + column.sql() + ")")))
                .map(column.type().axis()::position);
        try {
            return ask.apply("MIN").flatMap(low -> ask.apply("MAX").map(high -> new Span(low, high)));
        } catch (BadValueException e) {
            return Optional.empty();
        }
    }

    public BigDecimal width() {
        return high.subtract(low);
    }

    /** The point {@code part / parts} of the way, rounded up to the places that the ends have. */
    BigDecimal at(int part, int parts) {
        int places = Math.max(
                0,
                Math.max(
                        low.stripTrailingZeros().scale(),
                        high.stripTrailingZeros().scale()));
        return low.add(width().multiply(BigDecimal.valueOf(part))
                .divide(BigDecimal.valueOf(parts), places, RoundingMode.CEILING));
    }
}
