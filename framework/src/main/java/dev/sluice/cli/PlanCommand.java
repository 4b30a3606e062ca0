package dev.sluice.cli;

import dev.sluice.Sluice;
import dev.sluice.report.PlanReport;
import dev.sluice.report.PlanText;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import picocli.CommandLine;

@CommandLine.Command(description = "Show what run would do, and write nothing.")
final class PlanCommand extends PipelineCommand<PlanReport> {
    @CommandLine.Mixin
    RunFlags flags;

    @Override
    SpecLoader.Needs needs() {
        return SpecLoader.Needs.SOURCE;
    }

    @Override
    void checkFlags() {
        flags.check(this);
    }

    @Override
    PlanReport perform(Sluice engine, Pipeline pipeline) {
        return engine.plan(pipeline, flags.options());
    }

    @Override
    void print(PlanReport plan) {
        console().result(PlanText.of(plan));
    }
}
