package dev.sluice.cli;

import static java.util.Objects.requireNonNull;

import dev.sluice.Sluice;
import dev.sluice.error.SluiceException;
import dev.sluice.report.Metrics;
import dev.sluice.report.RunReport;
import dev.sluice.report.RunText;
import dev.sluice.report.StatusReport;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(description = "Load each pipeline's rows into its sink.")
final class RunCommand extends PipelineCommand<RunReport> {
    @CommandLine.Mixin
    RunFlags flags;

    @CommandLine.Option(
            names = "--metrics",
            paramLabel = "FILE",
            description = "Write the outcome as a Prometheus text file.")
    @Nullable
    Path metrics;

    @Override
    SpecLoader.Needs needs() {
        return SpecLoader.Needs.SOURCE;
    }

    @Override
    void checkFlags() {
        flags.check(this);
    }

    @Override
    RunReport perform(Sluice engine, Pipeline pipeline) {
        return engine.run(pipeline, flags.options());
    }

    @Override
    void print(RunReport run) {
        if (run.status() != RunReport.Status.FAILED) {
            console().result(RunText.of(run));
        }
    }

    @Override
    int judge(RunReport run) {
        run.warnings().forEach(warning -> console().note(run.name() + ": warning: " + warning));
        if (run.status() != RunReport.Status.FAILED) {
            return 0;
        }
        console().note(RunText.of(run));
        return Failure.FAILED;
    }

    @Override
    RunReport json(Failure failure) {
        return failure.asRun();
    }

    @Override
    void finish(List<Outcome<RunReport>> outcomes) {
        if (!root.json) {
            if (outcomes.size() > 1) {
                console()
                        .result("\n"
                                + RunText.summary(
                                        outcomes.stream().map(this::report).toList()));
            }
            outcomes.stream()
                    .filter(outcome -> report(outcome).status() == RunReport.Status.LOADED)
                    .findFirst()
                    .ifPresent(loaded -> console()
                            .result("To look at the rows: " + program() + " show "
                                    + shellWord(loaded.spec().file())
                                    + (root.project == null ? "" : " --project " + shellWord(root.project))));
        }
        if (metrics != null) {
            replace(metrics, Metrics.of(outcomes.stream().map(this::measure).toList(), Instant.now()));
        }
    }

    private RunReport report(Outcome<RunReport> outcome) {
        return outcome.report() != null ? outcome.report() : json(requireNonNull(outcome.failure()));
    }

    private Metrics.Entry measure(Outcome<RunReport> outcome) {
        RunReport run = report(outcome);
        Pipeline pipeline = outcome.spec().pipeline();
        if (run.status() == RunReport.Status.LOADED || run.status() == RunReport.Status.UNCHANGED) {
            return new Metrics.Entry(run, run.watermark(), run.startedAt());
        }
        if (pipeline != null) {
            try {
                StatusReport status = root.invocation.engine().status(pipeline);
                return new Metrics.Entry(run, status.watermark(), status.lastSuccess());
            } catch (SluiceException e) {
                console().note(run.name() + ": warning: The metrics lack its last success. " + e.getMessage());
            }
        }
        return new Metrics.Entry(run, null, null);
    }
}
