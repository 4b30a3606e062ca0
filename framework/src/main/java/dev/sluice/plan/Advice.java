package dev.sluice.plan;

import dev.sluice.source.Table;
import dev.sluice.spec.SplitSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Warnings about a read, each with its remedy. */
public final class Advice {

    private static final long LARGE_FOR_ONE_TASK = 1_000_000;
    private static final long ENOUGH_TO_JUDGE = 1_000;
    private static final double SKEWED = 2;

    private Advice() {}

    /** {@code rowsOfSplits} are estimates for a plan, and the real counts for a run. */
    public static List<String> of(Plan plan, List<Long> rowsOfSplits) {
        List<String> advice = new ArrayList<>();
        Table table = plan.subject().table();
        long total = rowsOfSplits.stream().mapToLong(Long::longValue).sum();
        long largest = rowsOfSplits.stream().mapToLong(Long::longValue).max().orElse(0);
        int splits = rowsOfSplits.size();
        boolean lopsided =
                splits > 1 && total >= ENOUGH_TO_JUDGE && largest * splits >= Math.min(SKEWED, 0.9 * splits) * total;
        if (lopsided || wastesSplits(plan, rowsOfSplits, total)) {
            advice.add(String.format(
                    Locale.ROOT,
                    "The splits are skewed: the largest has %d of %d rows, %.1f times the mean. %s",
                    largest,
                    total,
                    (double) largest * splits / total,
                    plan.splits().strategy().equals("quantile")
                            ? "Choose a split.column with more distinct values."
                            : "Remove the split block, or use the strategy 'quantile'."));
        }
        if (splits == 1 && total >= LARGE_FOR_ONE_TASK) {
            advice.add("One task reads all " + total + " rows, because "
                    + plan.splits().why()
                    + ". To read in parallel, name an indexed split.column and allow more connections.");
        }
        if (table.isStored()) {
            if (plan.splits().conditions().size() > 1 && plan.splits().areRanges()) {
                plan.splits().columns().stream()
                        .limit(1)
                        .filter(column -> !table.hasIndexOn(column))
                        .forEach(
                                column -> advice.add(
                                        "The split column '" + column.name()
                                                + "' has no index, so each split scans the table. Add an index, or remove split.column."));
            }
            plan.subject().stampColumns().stream()
                    .filter(column -> !table.hasIndexOn(column))
                    .forEach(column -> advice.add("The watermark '" + column.name()
                            + "' has no index, so each run scans the table. Add an index on it."));
        }
        if (plan.subject().watermark() != null && !plan.subject().mode().keepsRows()) {
            advice.add("The mode '" + plan.pipeline().sink().mode()
                    + "' reads every row at each run, whatever the watermark. Use 'merge' to read only changes.");
        }
        return advice;
    }

    /** Bounds that miss the data leave splits empty, or pile rows into the first and last. */
    private static boolean wastesSplits(Plan plan, List<Long> rowsOfSplits, long total) {
        SplitSpec spec = plan.pipeline().split();
        boolean bounded = spec.lowerBound() != null || spec.upperBound() != null;
        return bounded
                && plan.reading().isWhole()
                && total >= 10L * rowsOfSplits.size()
                && rowsOfSplits.stream().anyMatch(rows -> 4 * rows * rowsOfSplits.size() < total);
    }
}
