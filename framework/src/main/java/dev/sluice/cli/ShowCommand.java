package dev.sluice.cli;

import dev.sluice.Sluice;
import dev.sluice.report.Preview;
import dev.sluice.report.SinkText;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

@CommandLine.Command(description = "Show a sink's first rows, or query it.")
final class ShowCommand extends PipelineCommand<Preview> {
    @CommandLine.Option(
            names = "--sql",
            paramLabel = "QUERY",
            description = "Spark SQL, in which the table is called sink, or by the pipeline's name.")
    @Nullable
    String sql;

    @CommandLine.Option(
            names = "--limit",
            paramLabel = "N",
            defaultValue = "20",
            description = "The most rows to show. Default: 20.")
    int limit;

    @Override
    SpecLoader.Needs needs() {
        return SpecLoader.Needs.SINK;
    }

    @Override
    void checkFlags() {
        require(limit >= 0, "--limit cannot be negative.");
    }

    @Override
    Preview perform(Sluice engine, Pipeline pipeline) {
        return engine.show(pipeline, sql, limit);
    }

    @Override
    void print(Preview preview) {
        console().result(SinkText.of(preview));
    }
}
