package dev.sluice.report;

import static dev.sluice.report.Figures.count;
import static dev.sluice.report.Figures.countOrDash;
import static dev.sluice.report.Figures.seconds;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What {@code run} prints. */
public final class RunText {
    private RunText() {}

    public static String of(RunReport run) {
        return run.name() + ": "
                + switch (run.status()) {
                    case LOADED ->
                        "loaded in " + seconds(run.millis()) + ": " + changes(run) + splits(run) + table(run);
                    case UNCHANGED -> "unchanged (" + seconds(run.millis()) + ")";
                    case DEFERRED -> "deferred: " + run.reason();
                    case FAILED -> "failed: " + run.error();
                };
    }

    public static String summary(List<RunReport> runs) {
        TextTable table =
                new TextTable("Pipeline", "Status", "Read", "Inserted", "Updated", "Deleted", "In table", "Time");
        for (RunReport run : runs) {
            RunReport.Rows rows = run.rows();
            table.add(
                    run.name(),
                    run.status().toString(),
                    count(rows.read()),
                    count(rows.inserted()),
                    count(rows.updated()),
                    count(rows.deleted()),
                    countOrDash(run.tableRows()),
                    seconds(run.millis()));
        }
        return table + "\n"
                + runs.stream()
                        .collect(Collectors.groupingBy(RunReport::status, TreeMap::new, Collectors.counting()))
                        .entrySet()
                        .stream()
                        .map(entry -> entry.getValue() + " " + entry.getKey())
                        .collect(joining(", "));
    }

    static String changes(RunReport run) {
        RunReport.Rows rows = run.rows();
        return count(rows.read(), "row") + " read, " + count(rows.inserted()) + " inserted, " + count(rows.updated())
                + " updated, " + count(rows.deleted()) + " deleted";
    }

    private static String splits(RunReport run) {
        if (run.splits().size() < 2) {
            return "";
        }
        LongSummaryStatistics rows =
                run.splits().stream().mapToLong(RunReport.SplitTiming::rows).summaryStatistics();
        return "\n  " + count(rows.getCount(), "split") + " of " + count(rows.getMin()) + " to "
                + count(rows.getMax(), "row") + "; the slowest took " + run.skew() + " times the median";
    }

    private static String table(RunReport run) {
        Long rows = run.tableRows();
        return run.sink() == null
                ? ""
                : "\n  " + (rows == null ? "The rows" : count(rows, "row")) + " in " + run.sink() + ", version "
                        + run.version();
    }
}
