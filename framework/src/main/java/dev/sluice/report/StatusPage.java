package dev.sluice.report;

import static dev.sluice.report.Figures.count;
import static dev.sluice.report.Figures.seconds;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The page of {@code status --html}: one file, with no script and nothing to fetch. */
public final class StatusPage {
    /** A split that takes this many times the median is drawn as slow. */
    private static final double SLOW = 2;

    private StatusPage() {}

    public static String of(List<StatusReport> statuses, Instant now) {
        return Html.of(
                        """
                <!doctype html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <title>Sluice status</title>
                <style>{}</style>
                </head>
                <body>
                <h1>Sluice status</h1>
                <p class="soft">{}, as of {}</p>
                <div class="scroll"><table><tr>{}</tr>
                {}
                </table></div>
                {}
                </body>
                </html>
                """,
                        style(),
                        count(statuses.size(), "pipeline"),
                        Figures.time(now.toString()),
                        Html.all(SinkText.STATUS_HEADINGS.stream().map(heading -> Html.of("<th>{}</th>", heading))),
                        Html.all(IntStream.range(0, statuses.size()).mapToObj(i -> overview(i, statuses.get(i), now))),
                        Html.all(IntStream.range(0, statuses.size()).mapToObj(i -> section(i, statuses.get(i)))))
                .markup();
    }

    private static Html overview(int index, StatusReport status, Instant now) {
        boolean failed = status.lastRun()
                .filter(run -> run.status() == RunReport.Status.FAILED)
                .isPresent();
        return Html.of(
                "<tr class=\"{}\"><td><a href=\"#{}\">{}</a></td>{}</tr>",
                new Html(failed ? "failed" : ""),
                anchor(index),
                status.name(),
                Html.all(SinkText.cells(status, now).stream().skip(1).map(cell -> Html.of("<td>{}</td>", cell))));
    }

    private static Html section(int index, StatusReport status) {
        List<RunReport> runs = status.history();
        List<RunReport> newestFirst = Lists.reverse(runs);
        Optional<RunReport> lastRead = newestFirst.stream()
                .filter(run -> !run.splits().isEmpty() || run.error() != null)
                .findFirst();
        Html history = runs.isEmpty()
                ? new Html("<p>No runs yet.</p>")
                : Html.of(
                        "<div class=\"charts\">{}{}</div>{}",
                        chart("Rows read", runs, run -> run.rows().read(), Figures::count),
                        chart("Time", runs, RunReport::millis, Figures::seconds),
                        Html.all(newestFirst.stream().map(run -> run(run, lastRead.equals(Optional.of(run))))));
        return Html.of(
                "<section id=\"{}\"><h2>{}</h2><p class=\"soft\">{}</p>{}</section>",
                anchor(index),
                status.name(),
                status.sink(),
                history);
    }

    private static Html chart(
            String title, List<RunReport> runs, ToLongFunction<RunReport> measure, LongFunction<String> print) {
        long most = runs.stream().mapToLong(measure).max().orElse(0);
        return Html.of(
                "<figure><figcaption>{} by run, oldest first; at most {}</figcaption><div class=\"bars\">{}</div></figure>",
                title,
                print.apply(most),
                Html.all(runs.stream()
                        .map(run -> Html.of(
                                "<div class=\"{}\" style=\"height:{}\" title=\"{}: {}, {}\"></div>",
                                kind(run),
                                Html.percent(measure.applyAsLong(run), most),
                                Figures.time(run.startedAt()),
                                run.status(),
                                print.apply(measure.applyAsLong(run))))));
    }

    private static Html run(RunReport run, boolean open) {
        return Html.of(
                "<details{}><summary>{} <b class=\"{}\">{}</b> in {}{}{}</summary>{}{}</details>",
                new Html(open ? " open" : ""),
                Figures.time(run.startedAt()),
                kind(run),
                run.status(),
                seconds(run.millis()),
                run.status() == RunReport.Status.LOADED ? ": " + RunText.changes(run) : "",
                run.skew() >= SLOW ? Html.of(" <b class=\"slow\">skew {}</b>", run.skew()) : "",
                Html.all(Stream.concat(
                                Stream.of(run.error(), run.reason()).filter(Objects::nonNull), run.warnings().stream())
                        .map(note -> Html.of("<p>{}</p>", note))),
                timeline(run));
    }

    /** Each split as a bar on the run's own time axis. */
    private static Html timeline(RunReport run) {
        List<RunReport.SplitTiming> splits = run.splits();
        long end = splits.stream()
                .mapToLong(split -> split.startMillis() + split.millis())
                .reduce(run.millis(), Math::max);
        return Html.all(IntStream.range(0, splits.size()).mapToObj(i -> {
            RunReport.SplitTiming split = splits.get(i);
            return Html.of(
                    "<div class=\"split\"><span>#{}</span><div class=\"track\"><div class=\"{}\" style=\"margin-left:{};width:{}\"></div></div><span>{}, {}</span></div>",
                    i + 1,
                    new Html(split.millis() >= SLOW * run.medianSplitMillis() ? "slow" : "loaded"),
                    Html.percent(split.startMillis(), end),
                    Html.percent(split.millis(), end),
                    count(split.rows(), "row"),
                    seconds(split.millis()));
        }));
    }

    private static Html kind(RunReport run) {
        return new Html(run.status().toString());
    }

    private static Html anchor(int index) {
        return new Html("p" + index);
    }

    private static Html style() {
        try {
            return new Html(Resources.toString(Resources.getResource(StatusPage.class, "status.css"), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
