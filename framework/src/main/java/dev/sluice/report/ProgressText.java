package dev.sluice.report;

import static dev.sluice.report.Figures.count;

/** How far a read has come, in one line. */
public record ProgressText(long rows, long estimatedRows, int splitsDone, int splits, long millis) {
    private static final int BAR_WIDTH = 16;

    public String plain() {
        return count(rows, "row") + ", " + count(rows * 1000 / Math.max(1, millis)) + "/s, " + splitsDone + "/" + splits
                + " splits";
    }

    public String bar() {
        // The estimate may be off or unknown, so only the last split fills the bar.
        double byRows = estimatedRows > 0 ? Math.min(0.99, (double) rows / estimatedRows) : 0;
        int filled = (int) (BAR_WIDTH * Math.max(byRows, (double) splitsDone / Math.max(1, splits)));
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + plain();
    }
}
