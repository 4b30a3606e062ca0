package dev.sluice.split;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.source.Axis;
import dev.sluice.source.SourceColumn;
import dev.sluice.spec.Name;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Equal strides over a number, date or time. The bounds place the cuts, and never filter. */
final class RangeStrategy implements SplitStrategy {
    @Override
    public Splits split(SplitRequest request) {
        SourceColumn column = request.requireColumns().get(0);
        if (!column.type().axis().isMeasurable()) {
            throw request.invalid("'range' needs a number, date or time, and '" + column.name() + "' is "
                    + column.type().name() + ". Use the strategy 'quantile'.");
        }
        Optional<BigDecimal> lower = position(column, request.spec().lowerBound());
        Optional<BigDecimal> upper = position(column, request.spec().upperBound());
        Optional<Span> span = lower.isPresent() && upper.isPresent()
                ? Optional.of(new Span(lower.get(), upper.get()))
                : Span.of(request.session(), request.rows(), column)
                        .map(found -> new Span(lower.orElse(found.low()), upper.orElse(found.high())));
        if (lower.isPresent() && upper.isPresent() && lower.get().compareTo(upper.get()) > 0) {
            throw new InvalidSpecException(
                    requireNonNull(request.spec().lowerBound()).at(),
                    "lowerBound is above upperBound. Swap them, or leave both out.");
        }
        return span.map(found -> over(request, column, found))
                .orElseGet(() ->
                        Splits.single("'" + column.name() + "' has no least and greatest value to stride between"));
    }

    static Splits over(SplitRequest request, SourceColumn column, Span span) {
        Axis axis = column.type().axis();
        List<List<String>> bounds = IntStream.range(1, span.width().signum() > 0 ? request.count() : 1)
                .mapToObj(part -> List.of(axis.print(span.at(part, request.count()))))
                .distinct()
                .toList();
        String why = "equal strides of '" + column.name() + "' from " + axis.print(span.low()) + " to "
                + axis.print(span.high());
        return new Splits(
                "range", why, new KeyRanges(List.of(column), request.sql()).between(bounds), List.of(column), true);
    }

    private static Optional<BigDecimal> position(SourceColumn column, @Nullable Name bound) {
        return Optional.ofNullable(bound).map(written -> column.type().axis().position(written));
    }
}
