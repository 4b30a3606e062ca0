package dev.sluice.run;

import dev.sluice.delta.DeltaTable;
import dev.sluice.error.SluiceException;
import dev.sluice.load.LoadMode;
import dev.sluice.plan.Plan;
import dev.sluice.plan.PlanReports;
import dev.sluice.plan.RunOptions;
import dev.sluice.plan.Subject;
import dev.sluice.plan.Target;
import dev.sluice.report.PlanReport;
import dev.sluice.report.VerifyReport;
import dev.sluice.source.Source;
import dev.sluice.spec.Pipeline;
import dev.sluice.state.RunLock;
import dev.sluice.verify.Verifier;

/** {@code plan} and {@code verify}: the commands beside {@code run} that need the source. */
public record SourceCommands(Engine engine, Pipeline pipeline) {
    public PlanReport plan(RunOptions options) {
        try (Source source = engine.open(pipeline)) {
            Subject subject = Subject.describe(pipeline, engine.mode(pipeline), source.control());
            Target target = Target.inspect(engine.table(pipeline), pipeline.name(), options.adopt());
            return PlanReports.of(engine.plugins().planner().plan(subject, target, options, source), source);
        }
    }

    public VerifyReport verify(boolean repair) {
        long start = System.currentTimeMillis();
        LoadMode mode = engine.mode(pipeline);
        DeltaTable table = engine.table(pipeline);
        if (table.snapshot().isEmpty()) {
            throw SinkCommands.noTable(table);
        }
        engine.spark().warmUp(pipeline);
        try (RunLock lock = repair
                        ? RunLock.tryAcquire(table)
                                .orElseThrow(() -> new SluiceException(
                                        "A run of this pipeline is under way. Repair when it has ended."))
                        : null;
                Source source = engine.open(pipeline)) {
            Subject subject = Subject.describe(pipeline, mode, source.control());
            Plan plan = engine.plugins()
                    .planner()
                    .planToVerify(subject, Target.inspect(table, pipeline.name(), false), source);
            if (plan.waitsForWindow()) {
                throw new SluiceException(
                        "verify reads the whole table, which the connection allows only in its window, "
                                + pipeline.connection().window() + ". Verify then.");
            }
            try {
                return new Verifier(engine.sql(plan), plan, mode)
                        .verify(engine.extractor(pipeline, source, start), source, repair, start);
            } finally {
                new Staging(plan).sweep();
            }
        }
    }
}
