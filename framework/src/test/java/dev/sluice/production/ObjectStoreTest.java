package dev.sluice.production;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.storage.ConditionalPutLogStore;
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

    private static Map<String, String> forSpark(Map<String, String> hadoop) {
        return hadoop.entrySet().stream()
                .collect(toMap(entry -> "spark.hadoop." + entry.getKey(), Map.Entry::getValue));
    }

    @Test
    void loadsMergesAndFindsNothingToDo() throws IOException {
        Orders orders = new Orders(folder);
        String spec = orders.spec(Map.of("path", sink), forSpark(store.settings()));

        assertThat(orders.run(spec).status()).isEqualTo("loaded");
        assertThat(orders.run(spec).status()).isEqualTo("unchanged");
        orders.change();
        assertThat(orders.run(spec).report().at("/rows/updated").asInt()).isEqualTo(200);
        orders.assertEqualTo(sink, store.settings());

        assertThat(orders.sluice("maintain", spec).succeeded()).contains("orders");
        assertThat(orders.sluice("verify", spec).succeeded()).contains("orders");
    }

    @Test
    void ofTwoRunsAtOnceOnlyOneCommits() throws Exception {
        Orders orders = new Orders(folder);
        Map<String, String> settings = new HashMap<>(forSpark(store.settings()));
        settings.put("spark.master", "local[1]");
        String spec = orders.spec(Map.of("path", sink), settings);
        try (Connection gate = orders.closeGate();
                Launch first = orders.run(spec);
                Launch second = orders.run(spec)) {
            orders.awaitReadsAtGate(2, second);
            gate.close();

            assertThat(List.of(first.status(), second.status())).containsExactlyInAnyOrder("loaded", "deferred");
        }
        orders.assertEqualTo(sink, store.settings());
    }

    @Test
    void ofManyWritersOfOneCommitExactlyOneWins() throws Exception {
        Configuration hadoop = new Configuration();
        store.settings().forEach(hadoop::set);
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
            Map<String, String> settings = ObjectStore.settings(proxy.port(), "AnonymousAWSCredentialsProvider");
            Launch run = orders.run(orders.spec(Map.of("path", sink), forSpark(settings)));

            assertThat(run.exitCode()).isEqualTo(1);
            assertThat(run.output()).contains("If-None-Match").doesNotContain("\tat ", ObjectStore.SECRET_KEY);
        }
        assertThat(store.keys(bucket)).allMatch(key -> key.endsWith("/"));
    }
}
