package dev.sluice.report;

import dev.sluice.error.Secrets;
import dev.sluice.type.TimeText;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The outcome of runs in Prometheus's text format. */
public final class Metrics {
    private static final Pattern DATED = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");

    /** A run, with what stands in its sink after it: a run that failed does not know that itself. */
    public record Entry(
            RunReport run,
            @Nullable String watermark,
            @Nullable String lastSuccess) {}

    private final List<Entry> entries;
    private final StringBuilder text = new StringBuilder();

    private Metrics(List<Entry> entries) {
        this.entries = entries;
    }

    public static String of(List<Entry> entries, Instant now) {
        Metrics metrics = new Metrics(entries);
        metrics.ofRun(
                "run_failed", "1 if the last run failed.", run -> run.status() == RunReport.Status.FAILED ? 1 : 0);
        metrics.ofRun(
                "run_deferred",
                "1 if the last run was put off.",
                run -> run.status() == RunReport.Status.DEFERRED ? 1 : 0);
        metrics.ofRun("run_seconds", "How long the last run took.", run -> BigDecimal.valueOf(run.millis(), 3));
        metrics.ofRun(
                "rows_read", "Rows that the last run read.", run -> run.rows().read());
        metrics.ofRun(
                "rows_inserted",
                "Rows that the last run inserted.",
                run -> run.rows().inserted());
        metrics.ofRun(
                "rows_updated",
                "Rows that the last run updated.",
                run -> run.rows().updated());
        metrics.ofRun(
                "rows_deleted",
                "Rows that the last run deleted.",
                run -> run.rows().deleted());
        metrics.ofRun("split_skew_ratio", "The time of the slowest split over the median.", RunReport::skew);
        metrics.gauge(
                "table_rows",
                "Rows in the sink.",
                entry -> Optional.ofNullable(entry.run().tableRows()));
        metrics.gauge(
                "watermark_age_seconds",
                "The age of a time watermark when this file was written.",
                entry -> Optional.ofNullable(entry.watermark())
                        .filter(DATED.asMatchPredicate())
                        .map(TimeText::parse)
                        .map(time -> now.getEpochSecond() - time.seconds()));
        metrics.gauge(
                "last_success_timestamp_seconds",
                "When the last run that loaded, or found no change, started.",
                entry -> Optional.ofNullable(entry.lastSuccess())
                        .map(instant -> Instant.parse(instant).getEpochSecond()));
        return metrics.text.toString();
    }

    private void ofRun(String name, String help, Function<RunReport, Number> value) {
        gauge(name, help, entry -> Optional.of(value.apply(entry.run())));
    }

    private void gauge(String name, String help, Function<Entry, Optional<? extends Number>> value) {
        text.append("# HELP sluice_" + name + " " + help + "\n# TYPE sluice_" + name + " gauge\n");
        // Two invalid specs may share a name, and a repeated series would void the whole file.
        Set<String> written = new HashSet<>();
        for (Entry entry : entries) {
            String label = Secrets.scrub(entry.run().name())
                    .replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n");
            value.apply(entry)
                    .filter(number -> written.add(label))
                    .ifPresent(
                            number -> text.append("sluice_" + name + "{pipeline=\"" + label + "\"} " + number + "\n"));
        }
    }
}
