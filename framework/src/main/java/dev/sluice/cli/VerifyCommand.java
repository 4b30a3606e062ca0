package dev.sluice.cli;

import dev.sluice.Sluice;
import dev.sluice.report.SinkText;
import dev.sluice.report.VerifyReport;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import picocli.CommandLine;

@CommandLine.Command(description = "Compare each sink with its source by value.")
final class VerifyCommand extends PipelineCommand<VerifyReport> {
    @CommandLine.Option(names = "--repair", description = "Mend the rows that differ, in one commit.")
    boolean repair;

    @Override
    SpecLoader.Needs needs() {
        return SpecLoader.Needs.SOURCE;
    }

    @Override
    VerifyReport perform(Sluice engine, Pipeline pipeline) {
        return engine.verify(pipeline, repair);
    }

    @Override
    void print(VerifyReport report) {
        console().result(SinkText.of(report));
    }

    @Override
    int judge(VerifyReport report) {
        return report.status() == VerifyReport.Status.DIFFERENT ? Failure.FAILED : 0;
    }
}
