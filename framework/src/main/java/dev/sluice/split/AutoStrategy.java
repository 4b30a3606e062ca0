package dev.sluice.split;

import dev.sluice.source.Axis;
import dev.sluice.source.RowLocations;
import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Chooses from size, key, indexes and statistics. It never makes every split scan the whole table. */
final class AutoStrategy implements SplitStrategy {
    @Override
    public Splits split(SplitRequest request) {
        if (request.count() == 1) {
            return Splits.single(
                    request.spec().numPartitions() == null
                            ? "about " + request.estimatedRows() + " rows are too few to split"
                            : "the spec asks for one split");
        }
        if (!request.spec().columns().isEmpty()) {
            boolean ordered =
                    request.columns().stream().allMatch(column -> column.type().axis() != Axis.NONE);
            return ordered
                    ? byRanges(request, request.columns(), "the spec's column")
                    : new HashStrategy().split(request);
        }
        List<SourceColumn> key = request.columns().stream()
                .takeWhile(column -> column.type().axis() != Axis.NONE)
                .toList();
        return request.table().isStored() ? ofTable(request, key) : ofQuery(request, key);
    }

    private static Splits ofTable(SplitRequest request, List<SourceColumn> key) {
        Optional<RowLocations> locations = request.dialect().rowLocations(request.session(), request.table());
        if (key.isEmpty() || !request.table().hasIndexOn(key.get(0))) {
            return locations
                    .map(found -> CtidStrategy.over(request, found)
                            .because("there is no indexed key, so the table's pages are split"))
                    .orElseGet(
                            () -> Splits.single("there is no indexed key, so each split would scan the whole table"));
        }
        if (!request.mustResume() && locations.isPresent() && locations.get().scatters(key.get(0))) {
            return CtidStrategy.over(request, locations.get())
                    .because(
                            "rows are not stored in key order, so each range of the key would read most pages; the pages are split instead");
        }
        return byRanges(request, key, "the key");
    }

    /** Indexes are not known here, so the database's planner is asked whether a range saves work. */
    private static Splits ofQuery(SplitRequest request, List<SourceColumn> key) {
        Function<Selection, Optional<Double>> cost =
                rows -> request.dialect().cost(request.session(), rows.select("*"));
        Optional<Double> whole = key.isEmpty() ? Optional.empty() : cost.apply(request.rows());
        if (whole.isPresent()) {
            Splits splits = byRanges(request, key, "the key");
            double last = cost.apply(request.rows()
                            .where(splits.conditions().get(splits.conditions().size() - 1)))
                    .orElse(whole.get());
            if (last < 0.8 * whole.get()) {
                return splits;
            }
        }
        return Splits.single(
                "no column of this query or view is known to have an index, so each split might run all of it");
    }

    private static Splits byRanges(SplitRequest request, List<SourceColumn> columns, String what) {
        SourceColumn first = columns.get(0);
        boolean probed = columns.size() == 1
                && first.type().delta().isInteger()
                && first.type().axis() == Axis.NUMBER
                && request.table().primaryKey().equals(List.of(first.name()));
        Optional<Span> even = probed
                ? Span.of(request.session(), request.rows(), first).filter(span -> Evenness.holds(request, first, span))
                : Optional.empty();
        Splits splits = even.map(span -> RangeStrategy.over(request, first, span))
                .orElseGet(() -> QuantileStrategy.over(request, columns));
        return splits.because(
                what + (even.isPresent() ? " is evenly spread: " : " may be unevenly spread: ") + splits.why());
    }
}
