package dev.sluice.split;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Tells by a few short index probes whether equal strides of a unique integer column hold equal counts of rows. */
final class Evenness {
    private static final int PROBES_A_SPLIT = 12;
    private static final int PROBES_A_QUERY = 100;
    private static final int ROWS_A_PROBE = 100;
    private static final double TOLERANCE = 1.08;

    private Evenness() {}

    static boolean holds(SplitRequest request, SourceColumn column, Span span) {
        int probes = PROBES_A_SPLIT * request.count();
        BigDecimal width = span.width()
                .multiply(BigDecimal.valueOf(ROWS_A_PROBE))
                .divide(BigDecimal.valueOf(Math.max(1, request.estimatedRows())), 0, RoundingMode.CEILING);
        // In a sparse key, one probe could cover most of the table.
        if (width.compareTo(BigDecimal.valueOf(20L * ROWS_A_PROBE)) > 0
                || (long) probes * ROWS_A_PROBE > request.estimatedRows()) {
            return false;
        }
        long[] counts = new long[request.count()];
        for (int first = 0; first < probes; first += PROBES_A_QUERY) {
            String union = IntStream.range(first, Math.min(probes, first + PROBES_A_QUERY))
                    .mapToObj(probe -> count(request, column, span.at(probe, probes), width, probe / PROBES_A_SPLIT))
                    .collect(joining(" UNION ALL "));
            request.session().rows(union).forEach(row -> counts[(int) row.number(0)] += row.number(1));
        }
        double mean = Arrays.stream(counts).average().orElse(0);
        return mean > 0 && Arrays.stream(counts).allMatch(count -> count <= TOLERANCE * mean);
    }

    private static String count(
            SplitRequest request, SourceColumn column, BigDecimal from, BigDecimal width, int split) {
        Sql sql = request.sql();
        return request.rows()
                .where(column.sql() + " >= " + sql.literal(column, from.toPlainString()))
                .where(column.sql() + " < "
                        + sql.literal(column, from.add(width).toPlainString()))
                .select(split + ", COUNT(*)");
    }
}
