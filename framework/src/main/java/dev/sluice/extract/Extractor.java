package dev.sluice.extract;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeltaTable;
import dev.sluice.error.SluiceException;
import dev.sluice.plan.CopiedColumn;
import dev.sluice.plan.Plan;
import dev.sluice.report.Progress;
import dev.sluice.report.RunReport;
import dev.sluice.source.Retries;
import dev.sluice.source.Source;
import dev.sluice.source.Wire;
import dev.sluice.spec.TransformSpec;
import dev.sluice.split.Splits;
import dev.sluice.state.PartialLoad.Done;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Runs the splits of a read. Each is a Spark job of one task, started by one of as many threads as the run has
 * connections: so the cap holds whatever the cluster's size, and a split can be retried, kept or held back alone.
 */
public final class Extractor {
    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(200);

    private final Supplier<JavaSparkContext> spark;
    private final Source source;
    private final Progress progress;
    private final long runStartMillis;

    public Extractor(Supplier<JavaSparkContext> spark, Source source, Progress progress, long runStartMillis) {
        this.spark = spark;
        this.source = source;
        this.progress = progress;
        this.runStartMillis = runStartMillis;
    }

    public Extracted extract(Read read) {
        return new Extraction(read).run();
    }

    private final class Extraction {
        private final Read read;
        private final String id = UUID.randomUUID().toString();
        private final Queue<Integer> waiting = new ConcurrentLinkedQueue<>();
        private final Map<Integer, Done> done = new ConcurrentSkipListMap<>();
        private final Map<Integer, RunReport.SplitTiming> timings = new ConcurrentSkipListMap<>();
        private final AtomicLong rowsDone = new AtomicLong();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

        Extraction(Read read) {
            this.read = read;
            done.putAll(read.alreadyDone());
            done.values().forEach(split -> rowsDone.addAndGet(DataFile.liveRows(split.files())));
            IntStream.range(0, read.conditions().size())
                    .filter(split -> !done.containsKey(split))
                    .forEach(waiting::add);
        }

        Extracted run() {
            if (!waiting.isEmpty()) {
                JavaSparkContext context = spark.get();
                int slots = context.isLocal() ? context.defaultParallelism() : waiting.size();
                readWith(source.claimReaders(Math.min(slots, waiting.size())), context);
            }
            Throwable failed = failure.get();
            if (failed != null) {
                Throwables.throwIfUnchecked(failed);
                throw new IllegalStateException(failed);
            }
            return new Extracted(
                    read.columns(),
                    List.copyOf(done.values()),
                    List.copyOf(timings.values()),
                    done.size() == read.conditions().size());
        }

        private void readWith(int readers, JavaSparkContext context) {
            AtomicLong underWay = SplitTask.ROWS_UNDER_WAY.computeIfAbsent(id, key -> new AtomicLong());
            report(underWay); // The rate is measured from the first report.
            ExecutorService threads = Executors.newFixedThreadPool(readers);
            IntStream.range(0, readers).forEach(reader -> threads.execute(() -> work(context)));
            threads.shutdown();
            boolean ended;
            do {
                ended = Uninterruptibles.awaitTerminationUninterruptibly(threads, PROGRESS_INTERVAL);
                report(underWay);
            } while (!ended);
            SplitTask.ROWS_UNDER_WAY.remove(id);
        }

        private void report(AtomicLong underWay) {
            // Before the rows, so that they are never fewer than these splits hold.
            int splitsDone = done.size();
            progress.reading(
                    read.plan().pipeline().name(),
                    rowsDone.get() + underWay.get(),
                    read.plan().reading().estimatedRows(),
                    splitsDone,
                    read.conditions().size());
        }

        private void work(JavaSparkContext context) {
            try {
                for (Integer split = next(); split != null; split = next()) {
                    read(split, context);
                }
            } catch (Throwable e) {
                failure.compareAndSet(null, e);
            }
        }

        private @Nullable Integer next() {
            return failure.get() == null && read.mayStart().getAsBoolean() ? waiting.poll() : null;
        }

        private void read(int split, JavaSparkContext context) {
            SplitTask task = task(
                    Splits.narrow(read.rows(), read.conditions().get(split))
                            .select(read.columns().selectList()),
                    context);
            context.setJobDescription(read.plan().pipeline().name() + ": split " + (split + 1) + " of "
                    + read.conditions().size());
            long start = System.currentTimeMillis();
            Done result = Retries.of(() -> SplitJob.run(context, task).get());
            if (!context.isLocal()) {
                requireVisible(result);
            }
            long rows = DataFile.liveRows(result.files());
            timings.put(
                    split, new RunReport.SplitTiming(rows, System.currentTimeMillis() - start, start - runStartMillis));
            rowsDone.addAndGet(rows);
            synchronized (this) {
                done.put(split, result);
                read.whenDone().accept(done);
            }
        }

        private void requireVisible(Done split) {
            DeltaTable table = read.plan().target().table();
            if (table.isLocal() && !split.existsIn(table)) {
                throw new SluiceException(
                        "An executor wrote to a " + table + " of its own, which the driver cannot see."
                                + " On a cluster, the sink must be on an object store, HDFS or a disk that all hosts share.");
            }
        }

        private SplitTask task(String sql, JavaSparkContext context) {
            Plan plan = read.plan();
            List<CopiedColumn> columns = read.columns().columns();
            List<Wire> wires = columns.stream().map(CopiedColumn::wire).toList();
            SplitReader reader = read.columns().asText()
                    ? SparkJdbcReader.of(context.sc(), source.endpoint(), sql, wires, plan.fetchSize())
                    : new SplitReader.Direct(sql, wires, plan.fetchSize());
            Set<String> hashed = columns.stream()
                    .filter(column -> column.mask() == TransformSpec.Mask.HASH)
                    .map(CopiedColumn::name)
                    .collect(toSet());
            return new SplitTask(
                    id,
                    source.endpoint(),
                    source.snapshot(),
                    reader,
                    plan.fileTarget(read.columns().fields()),
                    hashed,
                    plan.subject().maskKey(),
                    columns.stream().map(column -> column.source().name()).toList(),
                    columns.stream()
                            .filter(column -> plan.subject().rowLabel().contains(column.name()))
                            .map(column -> column.source().name())
                            .toList());
        }
    }
}
