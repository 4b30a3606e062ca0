package dev.sluice.report;

import static dev.sluice.report.Figures.count;
import static dev.sluice.report.Figures.countOrDash;
import static dev.sluice.report.Figures.seconds;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.sluice.error.Secrets;
import java.time.Instant;
import java.util.List;

/** What the commands that look at a sink print. */
public final class SinkText {
    static final List<String> STATUS_HEADINGS =
            List.of("Pipeline", "Last run", "Last success", "Watermark", "Rows", "Version");

    private static final int CELL_WIDTH = 80;

    private SinkText() {}

    public static String of(VerifyReport verify) {
        String pending = verify.pending() == 0 ? "" : "; " + count(verify.pending()) + " pending for the next run";
        return verify.name() + ": " + verify.status() + " (" + count(verify.rows(), "row") + " compared in "
                + seconds(verify.millis()) + pending + ")"
                + keys("missing from the sink", verify.missing())
                + keys("with other values", verify.different())
                + keys("only in the sink", verify.extra())
                + (verify.status() == VerifyReport.Status.DIFFERENT
                        ? "\n  To mend them, verify again with --repair."
                        : "");
    }

    public static String of(MaintainReport maintain) {
        return maintain.name() + ": compacted " + count(maintain.filesBefore(), "file") + " to "
                + count(maintain.filesAfter()) + " and vacuumed, in " + seconds(maintain.millis());
    }

    public static String of(Preview preview) {
        TextTable table = new TextTable(preview.columns().toArray(String[]::new));
        preview.rows()
                .forEach(row -> table.add(row.stream()
                        .map(cell -> cell == null ? "NULL" : Ascii.truncate(Secrets.scrub(cell), CELL_WIDTH, "..."))
                        .toArray(String[]::new)));
        return table + "\n(" + count(preview.rows().size(), "row") + " of " + preview.name() + ")";
    }

    public static String of(List<StatusReport> statuses, Instant now) {
        TextTable table = new TextTable(STATUS_HEADINGS.toArray(String[]::new));
        statuses.forEach(status -> table.add(cells(status, now).toArray(String[]::new)));
        return table
                + statuses.stream()
                        .flatMap(status -> status.lastRun().filter(run -> run.error() != null).stream())
                        .map(run -> "\n" + run.name() + " failed: " + run.error())
                        .collect(joining());
    }

    static List<String> cells(StatusReport status, Instant now) {
        return List.of(
                status.name(),
                status.lastRun()
                        .map(run -> run.status() + ", " + Figures.time(run.startedAt()))
                        .orElse("-"),
                Figures.ago(status.lastSuccess(), now),
                requireNonNullElse(status.watermark(), "-"),
                countOrDash(status.rows()),
                countOrDash(status.version()));
    }

    private static String keys(String what, VerifyReport.Keys keys) {
        if (keys.count() == 0) {
            return "";
        }
        String named = keys.keys().isEmpty()
                ? ""
                : ": " + String.join("; ", keys.keys())
                        + (keys.count() > keys.keys().size() ? "; ..." : "");
        return "\n  " + count(keys.count(), "row") + " " + what + named;
    }
}
