package dev.sluice.cli;

import dev.sluice.Sluice;
import dev.sluice.report.MaintainReport;
import dev.sluice.report.SinkText;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import picocli.CommandLine;

@CommandLine.Command(description = "Compact each sink, and vacuum it at the table's retention.")
final class MaintainCommand extends PipelineCommand<MaintainReport> {
    @Override
    SpecLoader.Needs needs() {
        return SpecLoader.Needs.SINK;
    }

    @Override
    MaintainReport perform(Sluice engine, Pipeline pipeline) {
        return engine.maintain(pipeline);
    }

    @Override
    void print(MaintainReport report) {
        console().result(SinkText.of(report));
    }
}
