package dev.sluice.production;

import static dev.sluice.production.ObjectStore.forSpark;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Sluice;
import dev.sluice.plan.RunOptions;
import dev.sluice.spec.Pipeline;
import dev.sluice.storage.ConditionalPutLogStore;
import dev.sluice.testing.TestSpark;
import io.delta.storage.LogStore;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.storage.DelegatingLogStore;
import org.apache.spark.sql.delta.storage.LogStoreAdaptor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ObjectStoreTest {
    @TempDir
    static Path storeFolder;

    private static ObjectStore store;

    @TempDir
    Path folder;

    private final String bucket = store.newBucket();
    private final String sink = "s3a://" + bucket + "/orders";

    @BeforeAll
    static void startStore() throws IOException {
        store = new ObjectStore(storeFolder);
    }

    @AfterAll
    static void stopStore() throws IOException {
        store.close();
    }

    @Test
    void loadsMergesAndFindsNothingToDo() throws IOException {
        Orders orders = new Orders(folder).withJavaOptions(store.javaOptions());
        String spec = orders.spec(Map.of("path", sink), forSpark(store.signed()));

        assertThat(orders.run(spec).status()).isEqualTo("loaded");
        assertThat(orders.run(spec).status()).isEqualTo("unchanged");
        orders.change();
        assertThat(orders.run(spec).report().at("/rows/updated").asInt()).isEqualTo(200);
        orders.assertEqualTo(sink, store.unsigned());

        assertThat(orders.sluice("maintain", spec).succeeded()).contains("orders");
        assertThat(orders.sluice("verify", spec).succeeded()).contains("orders");
    }

    @Test
    void ofTwoRunsAtOnceOnlyOneCommits() throws Exception {
        Orders orders = new Orders(folder).withJavaOptions(store.javaOptions());
        Map<String, String> settings = new HashMap<>(forSpark(store.signed()));
        settings.put("spark.master", "local[1]");
        String spec = orders.spec(Map.of("path", sink), settings);
        try (Connection gate = orders.closeGate();
                Launch first = orders.run(spec);
                Launch second = orders.run(spec)) {
            orders.awaitReadsAtGate(2, first, second);
            gate.close();

            assertThat(List.of(first.status(), second.status())).containsExactlyInAnyOrder("loaded", "deferred");
        }
        orders.assertEqualTo(sink, store.unsigned());
    }

    @Test
    void ofManyWritersOfOneCommitExactlyOneWins() throws Exception {
        Configuration hadoop = new Configuration();
        store.unsigned().forEach(hadoop::set);
        LogStore log = new ConditionalPutLogStore(hadoop);
        ExecutorService writers = Executors.newFixedThreadPool(8);
        for (int version = 0; version < 25; version++) {
            var commit = new org.apache.hadoop.fs.Path(sink + "/_delta_log/" + version + ".json");
            List<String> winners = new CopyOnWriteArrayList<>();
            List<Callable<Boolean>> attempts = IntStream.range(0, 8)
                    .mapToObj(n -> "writer " + n)
                    .<Callable<Boolean>>map(writer -> () -> {
                        try {
                            log.write(commit, List.of(writer).iterator(), false, hadoop);
                            return winners.add(writer);
                        } catch (FileAlreadyExistsException lost) {
                            return false;
                        }
                    })
                    .toList();
            for (Future<Boolean> attempt : writers.invokeAll(attempts)) {
                attempt.get();
            }
            try (var lines = log.read(commit, hadoop)) {
                assertThat(winners).containsExactly(lines.next());
            }
            // As a client does when the answer to its PUT was lost.
            log.write(commit, winners.iterator(), false, hadoop);
        }
        writers.shutdown();
    }

    @Test
    void aStoreThatIgnoresTheConditionIsRefusedBeforeAnyWrite() throws IOException {
        Orders orders = new Orders(folder);
        try (HeaderDroppingProxy proxy = new HeaderDroppingProxy(store.port())) {
            Map<String, String> settings = ObjectStore.unsigned(proxy.port());
            Launch run = orders.run(orders.spec(Map.of("path", sink), forSpark(settings)));

            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.output()).contains("If-None-Match").doesNotContain("\tat ", ObjectStore.SECRET_KEY);
        }
        assertThat(store.keys(bucket)).allMatch(key -> key.endsWith("/"));
    }

    @Test
    void aJobsOwnSessionCommitsByConditionalPutToo() throws IOException {
        Orders orders = new Orders(folder);
        SparkSession spark = TestSpark.session().newSession();
        store.unsigned().forEach(spark.conf()::set);
        // A merge under the change data feed is committed by delta-spark.
        Pipeline pipeline =
                orders.pipeline(Map.of("path", sink, "properties", Map.of("delta.enableChangeDataFeed", "true")));
        try (Sluice sluice = Sluice.on(spark)) {
            assertThat(sluice.run(pipeline, RunOptions.DEFAULT).error()).isNull();
            orders.change();
            assertThat(sluice.run(pipeline, RunOptions.DEFAULT).error()).isNull();
        }
        orders.assertEqualTo(sink, store.unsigned());
        DeltaLog log = DeltaLog.forTable(spark, sink);
        assertThat(((LogStoreAdaptor) ((DelegatingLogStore) log.store()).getDelegate(log.logPath())).logStoreImpl())
                .isInstanceOf(ConditionalPutLogStore.class);
    }
}
