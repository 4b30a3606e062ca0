package dev.sluice.extract;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.sluice.error.SluiceException;
import dev.sluice.parquet.DataFileWriter;
import dev.sluice.parquet.FileTarget;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.state.PartialLoad.Done;
import dev.sluice.type.Batch;
import dev.sluice.type.Field;
import dev.sluice.type.Vector;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * The work of one Spark task: one split, from a session of its own into files.
 *
 * @param read names the read that the split belongs to
 * @param hashed the columns that are masked by a hash, before they are held anywhere
 * @param sourceNames the columns as an error calls them
 * @param key those by which an error names a row
 */
record SplitTask(
        String read,
        Endpoint endpoint,
        @Nullable String snapshot,
        SplitReader reader,
        FileTarget target,
        Set<String> hashed,
        String maskKey,
        List<String> sourceNames,
        List<String> key)
        implements Serializable {

    /** The rows of running splits, by read. Only where tasks run in the driver's JVM does it see them. */
    static final Map<String, AtomicLong> ROWS_UNDER_WAY = new ConcurrentHashMap<>();

    private static final ScheduledExecutorService WATCH =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("sluice-cancel")
                    .build());

    /** A failure comes back as a value: the driver decides whether to try again, and Spark logs nothing of it. */
    record Outcome(@Nullable Done done, @Nullable RuntimeException failure) implements Serializable {
        Done get() {
            if (failure != null) {
                throw failure;
            }
            return requireNonNull(done);
        }
    }

    Outcome run() {
        try (Session session = Session.open(endpoint);
                DataFileWriter writer = new DataFileWriter(target)) {
            // A thread that waits for the source does not notice that Spark has killed its task.
            TaskContext task = TaskContext.get();
            ScheduledFuture<?> watch = WATCH.scheduleWithFixedDelay(
                    () -> {
                        if (task.isInterrupted()) {
                            session.cancel();
                        }
                    },
                    200,
                    200,
                    TimeUnit.MILLISECONDS);
            try {
                return new Outcome(copy(session, writer), null);
            } finally {
                watch.cancel(false);
            }
        } catch (SluiceException | UncheckedIOException e) {
            return new Outcome(null, e);
        }
    }

    private Done copy(Session session, DataFileWriter writer) {
        List<Field> fields = target.fields();
        List<Vector> vectors = fields.stream()
                .map(field -> new Vector(field.type(), hashed.contains(field.name()) ? new HashMask(maskKey) : null))
                .toList();
        AtomicLong underWay = ROWS_UNDER_WAY.getOrDefault(read, new AtomicLong());
        AtomicLong rows = new AtomicLong();
        Batch batch = new Batch(sourceNames, vectors, key, full -> {
            writer.write(full);
            rows.addAndGet(full.rows());
            underWay.addAndGet(full.rows());
        });
        try {
            endpoint.dialect().connector().beginRead(session, snapshot);
            reader.read(session, batch);
            batch.flush();
            return new Done(writer.finish(), count(vectors, Vector::zeroDates), count(vectors, Vector::cutFractions));
        } finally {
            underWay.addAndGet(-rows.get());
        }
    }

    private Map<String, Long> count(List<Vector> vectors, Function<Vector, Long> counter) {
        return IntStream.range(0, vectors.size())
                .filter(i -> counter.apply(vectors.get(i)) > 0)
                .boxed()
                .collect(toMap(i -> target.fields().get(i).name(), i -> counter.apply(vectors.get(i))));
    }

    /** The task holds secrets. */
    @Override
    public String toString() {
        return "a split of " + read;
    }
}
