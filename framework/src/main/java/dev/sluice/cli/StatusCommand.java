package dev.sluice.cli;

import static java.util.Objects.requireNonNull;

import dev.sluice.Sluice;
import dev.sluice.report.SinkText;
import dev.sluice.report.StatusPage;
import dev.sluice.report.StatusReport;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(description = "Show each sink's last run, age, watermark and rows.")
final class StatusCommand extends PipelineCommand<StatusReport> {
    @CommandLine.Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also draw the history and each run's splits, as one self-contained page.")
    @Nullable
    Path html;

    @Override
    SpecLoader.Needs needs() {
        return SpecLoader.Needs.SINK;
    }

    @Override
    StatusReport perform(Sluice engine, Pipeline pipeline) {
        return engine.status(pipeline);
    }

    @Override
    void finish(List<Outcome<StatusReport>> outcomes) {
        List<StatusReport> statuses = outcomes.stream()
                .flatMap(outcome -> Stream.ofNullable(outcome.report()))
                .toList();
        if (!root.json && !statuses.isEmpty()) {
            console().result(SinkText.of(statuses, Instant.now()));
        }
        if (html != null) {
            replace(
                    html,
                    StatusPage.of(outcomes.stream().map(StatusCommand::forPage).toList(), Instant.now()));
            console().note("Wrote " + html);
        }
    }

    /** A pipeline that cannot even be looked at must not vanish from the page. */
    private static StatusReport forPage(Outcome<StatusReport> outcome) {
        Failure failure = outcome.failure();
        return failure == null
                ? requireNonNull(outcome.report())
                : new StatusReport(failure.name(), "", null, null, null, null, List.of(failure.asRun()));
    }
}
