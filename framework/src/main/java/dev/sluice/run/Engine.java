package dev.sluice.run;

import com.google.common.base.Suppliers;
import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeltaTable;
import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Nearest;
import dev.sluice.extract.Extractor;
import dev.sluice.load.LoadMode;
import dev.sluice.plan.Plan;
import dev.sluice.report.Progress;
import dev.sluice.source.ConnectionCaps;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Source;
import dev.sluice.spec.Name;
import dev.sluice.spec.Pipeline;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** What all pipelines of an invocation share. */
public record Engine(Plugins.Wired plugins, SparkRuntime spark, ConnectionCaps caps, Progress progress) {
    public LoadMode mode(Pipeline pipeline) {
        Name name = pipeline.sink().mode();
        LoadMode mode = plugins.modes().get(name.text());
        if (mode == null) {
            throw new InvalidSpecException(
                    name.at(),
                    "There is no mode '" + name + "'."
                            + Nearest.hint(name.text(), plugins.modes().keySet()));
        }
        return mode;
    }

    /** Waits for room under the connection's cap. */
    public Source open(Pipeline pipeline) {
        return caps.open(pipeline, Endpoint.of(pipeline.connection(), plugins.dialects()));
    }

    public DeltaTable table(Pipeline pipeline) {
        return new SinkCatalog(spark, pipeline).locate();
    }

    /** An extractor makes a run's first writes, so a store on which its commit would not be safe is refused here. */
    Extractor extractor(Pipeline pipeline, Source source, long startMillis) {
        spark.secureCommits(pipeline, table(pipeline));
        return new Extractor(() -> spark.context(pipeline), source, progress, startMillis);
    }

    /** Spark SQL for a plan, started when it is first asked for. */
    Supplier<SparkSession> sql(Plan plan) {
        return Suppliers.memoize(() -> spark.session(
                plan.pipeline(),
                Math.max(
                        plan.reading().estimatedRows(),
                        plan.deletes() == null
                                ? 0
                                : DataFile.liveRows(plan.target().files()))));
    }
}
