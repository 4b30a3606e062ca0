package dev.sluice.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Pipeline;
import dev.sluice.storage.Storage;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The one Spark of an invocation. It starts when a pipeline first has work for it. */
public final class SparkRuntime implements AutoCloseable {
    private static final String HADOOP_PREFIX = "spark.hadoop.";

    /** The project's own settings go over these. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.master", "local[*]",
            "spark.app.name", "sluice",
            "spark.ui.enabled", "false",
            "spark.ui.showConsoleProgress", "false",
            "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.databricks.delta.snapshotPartitions", "2",
            "spark.sql.artifact.isolation.enabled", "false");

    private static final Map<String, String> LOCAL =
            Map.of("spark.driver.bindAddress", "127.0.0.1", "spark.driver.host", "127.0.0.1");

    /** What results depend on. No setting of the user's changes these. */
    private static final Map<String, String> EXACT = Map.of(
            "spark.sql.session.timeZone", "UTC",
            "spark.sql.ansi.enabled", "true",
            "spark.sql.caseSensitive", "false",
            "spark.sql.datetime.java8API.enabled", "true",
            "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS",
            "spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED",
            "spark.sql.files.ignoreMissingFiles", "false",
            "spark.sql.files.ignoreCorruptFiles", "false");

    /** Sluice knows the sizes of its joins and the names of its files, so Spark need not find them out. */
    private static final Map<String, String> QUICK = Map.of(
            "spark.sql.adaptive.enabled", "false",
            "spark.sql.autoBroadcastJoinThreshold", "-1",
            "spark.sql.constraintPropagation.enabled", "false",
            "spark.sql.sources.parallelPartitionDiscovery.threshold", "2000");

    private static final long ROWS_A_SHUFFLE_PARTITION = 500_000;

    private final @Nullable SparkSession given;
    private @Nullable CompletableFuture<SparkContext> context;

    /** {@code given} is a job's own session, which is then never stopped here. */
    public SparkRuntime(@Nullable SparkSession given) {
        this.given = given;
    }

    /** The Hadoop settings that Spark has, or will have. */
    public Storage storage(Pipeline pipeline) {
        Map<String, String> hadoop = new HashMap<>();
        if (given != null) {
            given.sparkContext()
                    .hadoopConfiguration()
                    .forEach(setting -> hadoop.put(setting.getKey(), setting.getValue()));
        }
        userSettings(pipeline).forEach((key, value) -> {
            if (key.startsWith(HADOOP_PREFIX)) {
                hadoop.put(key.substring(HADOOP_PREFIX.length()), value);
            }
        });
        return Storage.of(hadoop);
    }

    /** Starts Spark beside the caller, once it is certain to be needed. */
    public synchronized void warmUp(Pipeline pipeline) {
        if (context == null) {
            context = given != null
                    ? CompletableFuture.completedFuture(given.sparkContext())
                    : CompletableFuture.supplyAsync(
                            () -> start(pipeline), work -> new Thread(work, "sluice-spark-start").start());
        }
    }

    public JavaSparkContext context(Pipeline pipeline) {
        CompletableFuture<SparkContext> starting;
        synchronized (this) {
            warmUp(pipeline);
            starting = requireNonNull(context);
        }
        try {
            return JavaSparkContext.fromSparkContext(starting.join());
        } catch (CompletionException e) {
            throw new SluiceException(
                    "Spark did not start: " + Throwables.getRootCause(e).getMessage()
                            + ". Check the project's spark settings.",
                    e);
        }
    }

    /** A session of the pipeline's own, active on this thread, sized for about so many rows. */
    public SparkSession session(Pipeline pipeline, long rows) {
        JavaSparkContext started = context(pipeline);
        SparkSession session = (given != null ? given : SparkSession.builder().getOrCreate()).newSession();
        QUICK.forEach(session.conf()::set);
        EXACT.forEach(session.conf()::set);
        Storage.sparkLogStores().forEach(session.conf()::set);
        session.conf()
                .set(
                        "spark.sql.shuffle.partitions",
                        Math.max(
                                rows < ROWS_A_SHUFFLE_PARTITION ? 1 : started.defaultParallelism(),
                                rows / ROWS_A_SHUFFLE_PARTITION));
        SparkSession.setActiveSession(session);
        return session;
    }

    /** Gives the thread back to the job's own session. */
    public void leaveThread() {
        if (given != null) {
            SparkSession.setActiveSession(given);
        }
    }

    private SparkContext start(Pipeline pipeline) {
        Map<String, String> settings = new HashMap<>(DEFAULTS);
        settings.putAll(Storage.sparkLogStores());
        storage(pipeline).settings().forEach((key, value) -> settings.put(HADOOP_PREFIX + key, value));
        settings.putAll(userSettings(pipeline));
        if (settings.getOrDefault("spark.master", "").startsWith("local")) {
            LOCAL.forEach(settings::putIfAbsent);
        }
        // A second copy of a task would be a session beyond the cap.
        settings.put("spark.speculation", "false");
        SparkConf conf = new SparkConf(false);
        settings.forEach(conf::set);
        return SparkContext.getOrCreate(conf);
    }

    /** The project's settings, and over them those of spark-submit. */
    private static Map<String, String> userSettings(Pipeline pipeline) {
        Map<String, String> settings = new HashMap<>(pipeline.spark());
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith("spark."))
                .forEach(key -> settings.put(key, System.getProperty(key)));
        return settings;
    }

    public void cancelJobs() {
        own().ifPresent(SparkContext::cancelAllJobs);
    }

    /** Spark's own shutdown hook stops it: another Sluice in this JVM may still be using it. */
    @Override
    public void close() {}

    private synchronized Optional<SparkContext> own() {
        return given == null && context != null && context.isDone() && !context.isCompletedExceptionally()
                ? Optional.of(context.join()).filter(started -> !started.isStopped())
                : Optional.empty();
    }
}
