package dev.sluice.production;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import dev.sluice.testing.Await;
import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** A table of orders in PostgreSQL, and a project folder with a spec that loads it in four splits. */
final class Orders {
    static final int ROWS = 20_000;
    private static final String AS_TEXT = "SELECT concat_ws('|', id, status, amount) FROM %s ORDER BY id";

    private final TestDatabase database = Servers.postgres().newDatabase();
    private final Path folder;
    private String javaOptions = "-XX:TieredStopAtLevel=1";

    Orders(Path folder) {
        this.folder = folder;
        database.execute(
                "CREATE TABLE orders (id bigint PRIMARY KEY, status text, amount numeric(12,2), updated_at timestamptz)",
                "INSERT INTO orders SELECT n, 'NEW', n / 7.0, timestamptz '2024-01-01Z' + n * interval '1 hour'"
                        + " FROM generate_series(1, " + ROWS + ") n",
                // Lets a test hold every split in the middle of its rows; see closeGate.
                """
                CREATE FUNCTION gate(id bigint) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
                  IF id % 4000 = 0 AND current_query() ILIKE 'COPY%' THEN PERFORM pg_advisory_xact_lock_shared(1); END IF;
                  RETURN true;
                END $$""",
                "ANALYZE orders");
    }

    Orders withJavaOptions(String options) {
        javaOptions += " " + options;
        return this;
    }

    String password() {
        return database.password();
    }

    /** Writes the project file and the spec, and returns the spec's path. */
    String spec(Map<String, ?> sink, Map<String, String> spark) throws IOException {
        return spec("auto", sink, spark);
    }

    String spec(String reader, Map<String, ?> sink, Map<String, String> spark) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Files.writeString(folder.resolve("sluice.yaml"), """
                connections:
                  shop: {url: '%s', user: %s, password: '${env:SHOP_PASSWORD}'}
                spark: %s
                """.formatted(
                        database.url(), database.user(), json.writeValueAsString(spark)));
        return Files.writeString(folder.resolve("orders.yaml"), """
                source: {connection: shop, table: orders, where: gate(id), reader: %s}
                split: {strategy: range, numPartitions: 4}
                watermark: {column: updated_at}
                sink: %s
                """.formatted(reader, json.writeValueAsString(sink)))
                .toString();
    }

    /** The spec as a Java program loads it. */
    Pipeline pipeline(Map<String, ?> sink) throws IOException {
        return new SpecLoader(Map.of("SHOP_PASSWORD", password())).load(Path.of(spec(sink, Map.of())));
    }

    Launch run(String spec) throws IOException {
        return sluice("run", "--json", spec);
    }

    Launch sluice(String... arguments) throws IOException {
        ProcessBuilder command =
                new ProcessBuilder(Checkout.HOME.resolve("bin/sluice").toString());
        command.command().addAll(List.of(arguments));
        return start(command);
    }

    Launch start(ProcessBuilder command) throws IOException {
        command.environment().put("SHOP_PASSWORD", password());
        command.environment().put("SLUICE_JAVA_OPTS", javaOptions);
        return Launch.start(command.directory(requireNonNullElse(command.directory(), folder.toFile())), folder);
    }

    /** Updates 200 orders and adds one. */
    void change() {
        database.execute(
                "UPDATE orders SET status = 'PAID', amount = amount + 1, updated_at = now() WHERE id % 100 = 0",
                "INSERT INTO orders SELECT max(id) + 1, 'NEW', 1, now() FROM orders");
    }

    /** Reads wait at the gate until the returned session is closed. */
    Connection closeGate() throws SQLException {
        Connection keeper = database.connect();
        try (Statement statement = keeper.createStatement()) {
            statement.execute("SELECT pg_advisory_lock(1)");
        }
        return keeper;
    }

    int readsAtGate() {
        return Integer.parseInt(
                database.value(
                        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"));
    }

    void awaitReadsAtGate(int count, Launch... runs) throws IOException {
        Await.until(
                "reads at the gate",
                () -> readsAtGate() >= count
                        || Stream.of(runs).anyMatch(run -> !run.process().isAlive()));
        for (Launch run : runs) {
            if (!run.process().isAlive()) {
                throw new AssertionError("The run ended early:\n" + run.output());
            }
        }
    }

    /** Reads the sink with plain Spark; {@code options} are Hadoop's. */
    void assertEqualTo(String sink, Map<String, String> options) {
        SparkSession spark = TestSpark.session().newSession();
        spark.read().format("delta").options(options).load(sink).createOrReplaceTempView("sink");
        assertThat(spark.sql(AS_TEXT.formatted("sink")).collectAsList().stream().map(row -> List.of(row.getString(0))))
                .isEqualTo(database.query(AS_TEXT.formatted("orders")));
    }
}
