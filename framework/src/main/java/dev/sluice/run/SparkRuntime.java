package dev.sluice.run;

import static dev.sluice.run.SparkSettings.HADOOP_PREFIX;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Throwables;
import dev.sluice.delta.DeltaTable;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Pipeline;
import dev.sluice.storage.LogStores;
import dev.sluice.storage.Storage;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** The one Spark of an invocation. It starts when a pipeline first has work for it. */
public final class SparkRuntime implements AutoCloseable {
    /** What results depend on. No setting of the user's changes these. */
    private static final Map<String, String> EXACT = Map.of(
            "spark.sql.session.timeZone",
            "UTC",
            "spark.sql.ansi.enabled",
            "true",
            "spark.sql.caseSensitive",
            "false",
            "spark.sql.datetime.java8API.enabled",
            "true",
            "spark.sql.parquet.outputTimestampType",
            "TIMESTAMP_MICROS",
            "spark.sql.parquet.datetimeRebaseModeInWrite",
            "CORRECTED",
            "spark.sql.files.ignoreMissingFiles",
            "false",
            "spark.sql.files.ignoreCorruptFiles",
            "false");

    /** Sluice knows the sizes of its joins and the names of its files, so Spark need not find them out. */
    private static final Map<String, String> QUICK = Map.of(
            "spark.sql.adaptive.enabled",
            "false",
            "spark.sql.autoBroadcastJoinThreshold",
            "-1",
            "spark.sql.constraintPropagation.enabled",
            "false",
            "spark.sql.sources.parallelPartitionDiscovery.threshold",
            "2000");

    private static final long ROWS_A_SHUFFLE_PARTITION = 500_000;

    private final @Nullable SparkSession given;

    /** Tells our jobs from those of the program whose Spark we may share. */
    private final String jobTag = "sluice-" + UUID.randomUUID();

    private final Map<Map<String, String>, SparkSession> catalogs = new ConcurrentHashMap<>();
    private @Nullable CompletableFuture<SparkContext> context;
    private volatile boolean holdsACluster;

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
            // Spark lets a session's own settings stand for Hadoop's.
            CollectionConverters.asJava(given.conf().getAll()).forEach((key, value) -> {
                if (key.startsWith("fs.")) {
                    hadoop.put(key, value);
                }
            });
        }
        hadoop.putAll(hadoopSettings(pipeline));
        hadoop.putAll(logStores(pipeline).forKernel());
        return Storage.of(hadoop);
    }

    private static Map<String, String> hadoopSettings(Pipeline pipeline) {
        return SparkSettings.ofUser(pipeline).entrySet().stream()
                .filter(setting -> setting.getKey().startsWith(HADOOP_PREFIX))
                .collect(toMap(setting -> setting.getKey().substring(HADOOP_PREFIX.length()), Map.Entry::getValue));
    }

    private LogStores logStores(Pipeline pipeline) {
        Map<String, String> settings = SparkSettings.ofUser(pipeline);
        if (given != null) {
            Stream.of(given.sparkContext().conf().getAll())
                    .forEach(setting -> settings.put(setting._1(), setting._2()));
        }
        return new LogStores(settings);
    }

    /** Comes before any write: stops unless only one of two runs can commit to this table, through Spark too. */
    public void secureCommits(Pipeline pipeline, DeltaTable table) {
        LogStores stores = logStores(pipeline);
        stores.requireSafe(table.storage(), table.root());
        if (given != null && !table.isLocal()) {
            stores.forSpark(table.root().toUri().getScheme()::equals)
                    .forEach(given.sparkContext().conf()::setIfMissing);
            // If the job has read the table, Delta remembers the log store that it had then.
            DeltaLog.invalidateCache(given, table.root());
        }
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

    private SparkContext start(Pipeline pipeline) {
        boolean isFirst = SparkContext$.MODULE$.getActive().isEmpty();
        SparkContext started = SparkContext.getOrCreate(SparkSettings.toStart(pipeline, storage(pipeline)));
        logStores(pipeline).forSpark(scheme -> true).forEach(started.conf()::setIfMissing);
        holdsACluster = isFirst && !started.isLocal();
        return started;
    }

    public JavaSparkContext context(Pipeline pipeline) {
        CompletableFuture<SparkContext> starting;
        synchronized (this) {
            warmUp(pipeline);
            starting = requireNonNull(context);
        }
        try {
            SparkContext started = starting.join();
            started.addJobTag(jobTag);
            return JavaSparkContext.fromSparkContext(started);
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
        SparkSession session = given instanceof org.apache.spark.sql.classic.SparkSession jobs
                ? jobs.cloneSession()
                : SparkSession.builder().getOrCreate().newSession();
        // Spark may have started with the settings of another project.
        hadoopSettings(pipeline).forEach(session.conf()::set);
        QUICK.forEach(session.conf()::set);
        EXACT.forEach(session.conf()::set);
        session.conf()
                .set(
                        "spark.sql.shuffle.partitions",
                        Math.max(
                                rows < ROWS_A_SHUFFLE_PARTITION ? 1 : started.defaultParallelism(),
                                rows / ROWS_A_SHUFFLE_PARTITION));
        SparkSession.setActiveSession(session);
        return session;
    }

    /** A session whose catalog keeps {@code sink.table}, active on this thread. Only such a pipeline pays for a metastore. */
    SparkSession catalogSession(Pipeline pipeline) {
        if (given != null) {
            return session(pipeline, 0);
        }
        context(pipeline);
        SparkSession session =
                catalogs.computeIfAbsent(SparkSettings.ofCatalog(pipeline, storage(pipeline)), settings -> {
                    // Else the embedded metastore leaves derby.log in the working folder.
                    System.getProperties()
                            .putIfAbsent("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
                    return SparkSession.builder()
                            .config(new HashMap<String, Object>(settings))
                            .create();
                });
        SparkSession.setActiveSession(session);
        return session;
    }

    /** Gives the thread back to the job, with its own session. */
    public void leaveThread() {
        running().ifPresent(started -> started.removeJobTag(jobTag));
        if (given != null) {
            SparkSession.setActiveSession(given);
        }
    }

    public void cancelJobs() {
        running().ifPresent(started -> started.cancelJobsWithTag(jobTag));
    }

    /** Frees a cluster's executors. A local Spark is left to its shutdown hook: another Sluice in this JVM may use it. */
    @Override
    public void close() {
        if (holdsACluster) {
            running().ifPresent(SparkContext::stop);
        }
    }

    private synchronized Optional<SparkContext> running() {
        return context != null && context.isDone() && !context.isCompletedExceptionally()
                ? Optional.of(context.join()).filter(started -> !started.isStopped())
                : Optional.empty();
    }
}
