package dev.sluice.production;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Await;
import dev.sluice.testing.Daemon;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ClusterTest {
    @TempDir
    static Path sparkHome;

    private static SparkCluster cluster;

    @TempDir
    Path folder;

    private Orders orders;
    private String sink;
    private int uiPort;

    @BeforeAll
    static void startCluster() throws IOException {
        cluster = new SparkCluster(sparkHome);
    }

    @AfterAll
    static void stopCluster() throws IOException {
        cluster.close();
    }

    @BeforeEach
    void makeOrders() throws IOException {
        orders = new Orders(folder);
        sink = folder.resolve("lake").toString();
        uiPort = Daemon.freePort();
    }

    private Map<String, String> settings() throws IOException {
        return Map.of(
                "spark.master", cluster.url(),
                "spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1",
                "spark.ui.enabled", "true",
                "spark.ui.port", Integer.toString(uiPort),
                "spark.eventLog.enabled", "true",
                "spark.eventLog.compress", "false",
                "spark.eventLog.dir",
                        Files.createDirectories(folder.resolve("events")).toString());
    }

    @Test
    void anExecutorKilledInMidReadCostsNoRowAndDoublesNone() throws Exception {
        String spec = orders.spec(Map.of("path", sink), settings());
        try (Connection gate = orders.closeGate();
                Launch load = orders.run(spec)) {
            orders.awaitReadsAtGate(2, load);
            assertPasswordIsOnNoPage();
            assertThat(cluster.executors()).hasSize(2);
            cluster.executors().get(0).destroyForcibly();
            gate.close();

            assertThat(load.report().at("/rows/read").asInt()).isEqualTo(Orders.ROWS);
        }
        orders.assertEqualTo(sink, Map.of());

        orders.change();
        assertThat(orders.run(spec).report().at("/rows/updated").asInt()).isEqualTo(200);
        orders.assertEqualTo(sink, Map.of());
        assertIsInNoLog(orders.password());
    }

    @Test
    void sparksOwnReaderKeepsThePasswordToo() throws IOException {
        assertThat(orders.run(orders.spec("spark", Map.of("path", sink), settings()))
                        .status())
                .isEqualTo("loaded");
        orders.assertEqualTo(sink, Map.of());
        assertIsInNoLog(orders.password());
    }

    @Test
    void sparkSubmitLoadsAndMerges() throws IOException {
        List<String> arguments = new ArrayList<>();
        settings().forEach((key, value) -> arguments.addAll(List.of("--conf", key + "=" + value)));
        arguments.addAll(List.of(
                Checkout.packaged("sluice-spark-submit.jar").toString(),
                "run",
                "--json",
                orders.spec(Map.of("path", sink), Map.of())));
        String[] submit = arguments.toArray(String[]::new);

        assertThat(orders.start(cluster.submit(submit)).status()).isEqualTo("loaded");
        orders.change();
        assertThat(orders.start(cluster.submit(submit))
                        .report()
                        .at("/rows/updated")
                        .asInt())
                .isEqualTo(200);

        orders.assertEqualTo(sink, Map.of());
        assertIsInNoLog(orders.password());
    }

    @Test
    void sigtermCancelsTheStatementsOfExecutors() throws Exception {
        try (Connection gate = orders.closeGate();
                Launch load = orders.run(orders.spec(Map.of("path", sink), settings()))) {
            orders.awaitReadsAtGate(2, load);
            load.process().destroy();

            assertThat(load.exitCode()).isNotZero();
            Await.until("the statements to be cancelled", () -> orders.readsAtGate() == 0);
        }
    }

    @Test
    void aSinkThatTheExecutorsDoNotShareIsRefused() throws IOException {
        // Each process has a folder of its own under this name, as each host has under any.
        Launch load = orders.run(orders.spec(Map.of("path", "/proc/self/cwd/lake"), settings()));
        assertThat(load.exitCode()).isEqualTo(1);
        assertThat(load.output()).contains("which the driver cannot see");
        assertThat(folder.resolve("lake/_delta_log")).doesNotExist();
    }

    @Test
    void executorsGetWhatS3Needs(@TempDir Path storeFolder) throws IOException {
        try (ObjectStore store = new ObjectStore(storeFolder)) {
            String bucket = "s3a://" + store.newBucket() + "/orders";
            Map<String, String> settings = new HashMap<>(settings());
            settings.putAll(ObjectStore.forSpark(store.unsigned()));
            String spec = orders.spec(Map.of("path", bucket), settings);
            assertThat(orders.run(spec).status()).isEqualTo("loaded");
            orders.change();
            assertThat(orders.run(spec).report().at("/rows/updated").asInt()).isEqualTo(200);
            orders.assertEqualTo(bucket, store.unsigned());
        }
        assertIsInNoLog(ObjectStore.SECRET_KEY);
    }

    private void assertPasswordIsOnNoPage() throws IOException {
        URI driver = URI.create("http://" + Daemon.LOOPBACK + ":" + uiPort + "/jobs/");
        Map<URI, String> pages = Pages.crawl(driver);
        for (URI front : cluster.pages()) {
            pages.putAll(Pages.crawl(front));
        }
        assertThat(pages.keySet()).anyMatch(page -> page.getPath().contains("environment"));
        assertThat(pages.keySet()).noneMatch(page -> pages.get(page).contains(orders.password()));
    }

    /** The event log, the driver's output, the daemons' and executors' logs, and the table itself. */
    private void assertIsInNoLog(String secret) throws IOException {
        Map<Path, String> texts = new HashMap<>();
        try (Stream<Path> ours = Files.walk(folder);
                Stream<Path> sparks = Files.walk(sparkHome)) {
            for (Path file :
                    Stream.concat(ours, sparks).filter(Files::isRegularFile).toList()) {
                if (!file.toString().endsWith(".jar") && !file.endsWith("sluice.yaml")) {
                    texts.put(file, Files.readString(file, ISO_8859_1));
                }
            }
        }
        assertThat(texts.keySet())
                .anyMatch(file -> file.startsWith(folder) && texts.get(file).contains("\"Executor ID\":\"1\""))
                .anyMatch(file -> file.endsWith("stderr") && texts.get(file).contains("Finished task"))
                .noneMatch(file -> texts.get(file).contains(secret));
    }
}
