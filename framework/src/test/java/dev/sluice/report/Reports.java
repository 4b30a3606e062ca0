package dev.sluice.report;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reports to render. */
final class Reports {
    static final Instant NOW = Instant.parse("2026-03-02T12:00:00Z");

    private Reports() {}

    static RunReport loaded(String name, long rows, int hoursAgo, long... splitMillis) {
        List<RunReport.SplitTiming> splits = IntStream.range(0, splitMillis.length)
                .mapToObj(i -> new RunReport.SplitTiming(
                        rows * splitMillis[i] / LongStream.of(splitMillis).sum(), splitMillis[i], 900 + i / 2 * 400))
                .toList();
        return new RunReport(
                name,
                RunReport.Status.LOADED,
                7L,
                2_500 + LongStream.of(splitMillis).max().orElse(0),
                new RunReport.Rows(rows, rows - 200, 150, 0),
                splits,
                List.of(),
                NOW.minusSeconds(hoursAgo * 3_600L).toString(),
                "/lake/orders",
                "2026-03-02 10:59:30.5",
                1_000_000L,
                null,
                null);
    }

    static RunReport failed(String name, String error) {
        return new RunReport(
                name,
                RunReport.Status.FAILED,
                null,
                300,
                RunReport.Rows.NONE,
                List.of(),
                List.of(),
                NOW.toString(),
                null,
                null,
                null,
                null,
                error);
    }

    static StatusReport status(String name, RunReport... history) {
        return new StatusReport(
                name,
                "/lake/" + name,
                7L,
                1_000_000L,
                "2026-03-02 10:59:30.5",
                "2026-03-02T11:00:00Z",
                List.of(history));
    }
}
