package dev.sluice;

import dev.sluice.plan.RunOptions;
import dev.sluice.report.MaintainReport;
import dev.sluice.report.PlanReport;
import dev.sluice.report.Preview;
import dev.sluice.report.Progress;
import dev.sluice.report.RunReport;
import dev.sluice.report.StatusReport;
import dev.sluice.report.VerifyReport;
import dev.sluice.run.Engine;
import dev.sluice.run.Failures;
import dev.sluice.run.PipelineRun;
import dev.sluice.run.Plugins;
import dev.sluice.run.SinkCommands;
import dev.sluice.run.SourceCommands;
import dev.sluice.run.SparkRuntime;
import dev.sluice.source.ConnectionCaps;
import dev.sluice.source.Session;
import dev.sluice.spec.Pipeline;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Sluice for a Java program. One instance serves any number of pipelines, from any threads; they share Spark and each
 * connection's cap. Load a {@link Pipeline} with {@link dev.sluice.spec.SpecLoader}.
 */
public final class Sluice implements AutoCloseable {
    private final Engine engine;

    private Sluice(@Nullable SparkSession spark, Progress progress) {
        this.engine = new Engine(
                Plugins.injector().getInstance(Plugins.Wired.class),
                new SparkRuntime(spark),
                new ConnectionCaps(),
                progress);
    }

    /** Starts Spark when a pipeline first needs it, with the settings of that pipeline's project. */
    public static Sluice create(Progress progress) {
        return new Sluice(null, progress);
    }

    /** Uses a job's own Spark, through copies of its session: the session's settings stay as they are. */
    public static Sluice on(SparkSession spark) {
        return new Sluice(spark, Progress.SILENT);
    }

    /** A failure is a report with the status FAILED. Throws {@link InvalidSpecException} if the spec does not fit the source. */
    public RunReport run(Pipeline pipeline, RunOptions options) {
        return command(pipeline, new PipelineRun(engine, pipeline, options)::run);
    }

    /** Writes nothing. Like all that follow, it fails with a {@link SluiceException}. */
    public PlanReport plan(Pipeline pipeline, RunOptions options) {
        return command(pipeline, () -> new SourceCommands(engine, pipeline).plan(options));
    }

    public VerifyReport verify(Pipeline pipeline, boolean repair) {
        return command(pipeline, () -> new SourceCommands(engine, pipeline).verify(repair));
    }

    public StatusReport status(Pipeline pipeline) {
        return command(pipeline, new SinkCommands(engine, pipeline)::status);
    }

    /** The sink's first rows, or those of a query in which it is the view {@code sink}, or has the pipeline's name. */
    public Preview show(Pipeline pipeline, @Nullable String sql, int limit) {
        return command(pipeline, () -> new SinkCommands(engine, pipeline).show(sql, limit));
    }

    public MaintainReport maintain(Pipeline pipeline) {
        return command(pipeline, () -> {
            engine.spark().secureCommits(pipeline, engine.table(pipeline));
            return new SinkCommands(engine, pipeline).maintain();
        });
    }

    /** Stops the statements that run on sources, and Sluice's jobs in Spark. Tables stay whole. */
    public void cancel() {
        Session.cancelAll();
        engine.spark().cancelJobs();
    }

    @Override
    public void close() {
        engine.spark().close();
    }

    private <T> T command(Pipeline pipeline, Supplier<T> work) {
        try {
            return Failures.explained(pipeline, work);
        } finally {
            engine.spark().leaveThread();
        }
    }
}
