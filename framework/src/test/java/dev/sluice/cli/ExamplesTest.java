package dev.sluice.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    private static final Map<String, String> ENV = Map.of("MASK_KEY", "key-of-the-examples");

    @TempDir
    Path checkout;

    private Path examples;

    @BeforeEach
    void copy() throws IOException, SQLException {
        examples = checkout.resolve("examples");
        FileUtils.copyDirectory(Path.of("../examples").toFile(), examples.toFile());
        new SampleShop(checkout).run("create");
    }

    @Test
    void everySpecLoadsAndFollowsAChange() throws IOException, SQLException {
        Cli first = Cli.run(ENV, "run", "--json", examples).exits(0);
        assertThat(first.json().stream()
                        .collect(toMap(
                                run -> run.get("name").asText(),
                                run -> run.get("tableRows").asInt())))
                .isEqualTo(Map.of(
                        "order_log",
                        5_000,
                        "checked_orders",
                        20_000,
                        "paid_orders",
                        2_800,
                        "order_history",
                        20_000,
                        "orders_by_month",
                        20_000,
                        "masked_customers",
                        1_000,
                        "returns",
                        400,
                        "by_predicates",
                        1_000,
                        "by_range",
                        20_000,
                        "typed_products",
                        100));
        assertThat(first.err()).contains("checked_orders: warning:", "not-returned");
        assertThat(row("masks", "SELECT max(length(email)), count(phone) FROM sink"))
                .containsExactly("64", "0");
        assertThat(row("types", "SELECT product_name, price FROM sink WHERE product_id = 1"))
                .containsExactly("Product 1", "23.4900");

        new SampleShop(checkout).run("change");
        Cli.run("run", examples.resolve("append"), examples.resolve("deletes"), examples.resolve("history"))
                .exits(0);
        assertThat(row("append", "SELECT count(*) FROM sink")).containsExactly("5003");
        assertThat(row("deletes", "SELECT count(_deleted_at) FROM sink")).containsExactly("5");
        assertThat(row("history", "SELECT count(*) FROM sink WHERE order_id = 7"))
                .containsExactly("2");
    }

    @Test
    void theWorkflowsCommandAnnotatesAProblem() throws IOException {
        String workflow = Files.readString(examples.resolve("github/.github/workflows/validate.yml"));
        Files.writeString(examples.resolve("bad.yaml"), "source: {tabel: x}");
        Stream<String> args = Stream.of(
                workflow.replaceFirst("(?s).*run: sluice ", "").strip().split(" "));
        assertThat(Cli.run(args.map(arg -> arg.contains(".") ? examples.resolve(arg) : arg)
                                .toArray())
                        .exits(2)
                        .out())
                .containsOnlyOnce("::error")
                .contains("Did you mean 'table'?");
    }

    @Test
    void thePluginAddsAStrategyAndItsKey() throws IOException {
        Path spec = examples.resolve("plugin/by_status.yaml.example");
        assertThat(Cli.run("validate", spec).exits(2).err()).contains("Unknown key 'values'");
        Path jar = checkout.resolve("values.jar");
        Programs.run(new ProcessBuilder("../examples/plugin/build", jar.toString()));

        ProcessBuilder run = new ProcessBuilder("../bin/sluice", "run", spec.toString());
        run.environment().put("SLUICE_CLASSPATH", jar.toString());
        assertThat(Programs.run(run))
                .contains("20,000 rows read", "3 splits of 400 to 16,800 rows")
                .doesNotContain("WARN", "INFO", "log4j", "SLF4J");
    }

    @Test
    void aJobRunsASpecOnItsOwnSession() throws IOException {
        assertThat(Programs.run(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "@../bin/jvm.options",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        "target/sluice.jar:target/lib/*",
                        "../examples/java-api/LoadOrders.java",
                        examples.resolve("splits/by_range.yaml").toString())))
                .contains("by_range is loaded, and has 20000 rows");
    }

    private List<String> row(String example, String sql) {
        return Cli.run("show", "--json", examples.resolve(example), "--sql", sql)
                .exits(0)
                .json()
                .get(0)
                .at("/rows/0")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
