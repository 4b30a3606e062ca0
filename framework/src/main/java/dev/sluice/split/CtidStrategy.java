package dev.sluice.split;

import dev.sluice.source.RowLocations;
import java.util.List;

/** Ranges of the places where rows are stored. It needs no key or index, and each page is read once. */
final class CtidStrategy implements SplitStrategy {
    @Override
    public Splits split(SplitRequest request) {
        return over(
                request,
                request.dialect()
                        .rowLocations(request.session(), request.table())
                        .orElseThrow(
                                () -> request.invalid(
                                        "'ctid' needs a table on PostgreSQL 14 or later, and SELECT on all its columns. Use the strategy 'auto'.")));
    }

    /** By a sample, and not by equal strides, so that dead space and partitions make no skew. */
    static Splits over(SplitRequest request, RowLocations locations) {
        List<String> conditions =
                QuantileStrategy.over(request, List.of(locations.column())).conditions();
        return new Splits("ctid", "ranges of the table's pages", conditions, List.of(), false);
    }
}
