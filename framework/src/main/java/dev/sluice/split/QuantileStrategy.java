package dev.sluice.split;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.Axis;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.TextRow;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Even row counts over any ordered columns. Only the database orders the bounds, so its collation holds. */
final class QuantileStrategy implements SplitStrategy {
    /** Enough for a split's size to be within a few percent of the mean. */
    private static final int SAMPLED_ROWS_A_SPLIT = 1_000;

    private static final int MAX_SAMPLE = 200_000;

    @Override
    public Splits split(SplitRequest request) {
        for (SourceColumn column : request.requireColumns()) {
            if (column.type().axis() == Axis.NONE) {
                throw request.invalid(
                        "'" + column.name() + "' is " + column.type().name()
                                + ", which cannot be cut into ranges. Use another column, or the strategy 'hash'.");
            }
        }
        return over(request, request.columns());
    }

    static Splits over(SplitRequest request, List<SourceColumn> columns) {
        List<List<String>> bounds = request.count() == 1 ? List.of() : bounds(request, columns);
        String why = "even counts of rows by "
                + columns.stream().map(column -> "'" + column.name() + "'").collect(joining(", "));
        return new Splits("quantile", why, new KeyRanges(columns, request.sql()).between(bounds), columns, true);
    }

    private static List<List<String>> bounds(SplitRequest request, List<SourceColumn> columns) {
        int wanted = Math.min(MAX_SAMPLE, SAMPLED_ROWS_A_SPLIT * request.count());
        double fraction = (double) wanted / Math.max(1, request.estimatedRows());
        Optional<Selection> sample =
                fraction < 0.5 ? request.sql().sample(request.table(), request.rows(), fraction) : Optional.empty();
        Selection rows = sample.orElse(request.rows());
        for (SourceColumn column : columns) {
            rows = rows.where(column.nullable() ? column.sql() + " IS NOT NULL" : null);
        }
        // Without aliases, ORDER BY could mean the text that is selected, and not the column.
        String select = rows.select(IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).bound() + " AS sluice_bound_" + i)
                .collect(joining(", ")));
        EveryNth kept = new EveryNth(2 * wanted);
        request.session()
                .forEach(
                        select + " ORDER BY "
                                + columns.stream().map(SourceColumn::sql).collect(joining(", ")),
                        kept);
        List<TextRow> usable = kept.rows.stream()
                .filter(row -> IntStream.range(0, columns.size())
                        .allMatch(i -> row.optional(i).isPresent()))
                .toList();
        return IntStream.range(1, usable.isEmpty() ? 1 : request.count())
                .mapToObj(part -> usable.get((int) ((long) part * usable.size() / request.count())))
                .map(row ->
                        IntStream.range(0, columns.size()).mapToObj(row::text).toList())
                .distinct()
                .toList();
    }

    /** Keeps evenly spaced rows in bounded memory, however wrong the estimate was. */
    private static final class EveryNth implements Session.RowHandler {
        private final int capacity;
        private List<TextRow> rows = new ArrayList<>();
        private long step = 1;
        private long seen;

        EveryNth(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public void accept(ResultSet row) throws SQLException {
            if (seen++ % step == 0) {
                rows.add(TextRow.of(row));
            }
            if (rows.size() == capacity) {
                List<TextRow> full = rows;
                rows = new ArrayList<>(IntStream.range(0, capacity / 2)
                        .mapToObj(i -> full.get(2 * i))
                        .toList());
                step *= 2;
            }
        }
    }
}
