package dev.sluice.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows pages of the manual: saves each YAML block under the name in its first line, and runs each command. */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```(yaml|sh)\n(.*?)```");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

    @TempDir
    Path checkout;

    private final Map<String, String> env = new HashMap<>();

    @Test
    void theReadmeAndTheOperationsPageWork() throws IOException, SQLException {
        FileUtils.copyDirectory(
                Path.of("../pipelines").toFile(),
                checkout.resolve("pipelines").toFile(),
                file -> file.getName().endsWith(".yaml"));
        new SampleShop(checkout).run("create");
        TestDatabase own = Servers.postgres().newDatabase();
        own.execute("CREATE TABLE own AS SELECT 1 AS id");
        env.put("DB_PASSWORD", own.password());

        assertThat(follow(page("../README.md")
                        .replace("jdbc:postgresql://localhost:5432/shop", own.url())
                        .replace("user: ingest", "user: " + own.user())))
                .containsSubsequence(
                        "20,000 inserted",
                        "4 splits",
                        "To look at the rows",
                        "orders: unchanged",
                        "3 inserted, 5 updated",
                        "SHIPPED",
                        "1 valid spec",
                        "own: would load",
                        "own: loaded",
                        "own: equal");
        assertThat(follow(page("operations.md")))
                .containsSubsequence(
                        "3 loaded, 1 unchanged", "products: equal", "orders: unchanged", "orders: compacted");
    }

    @Test
    void theTutorialWorks() throws IOException, SQLException {
        assertThat(follow(page("tutorial.md")))
                .contains(
                        "4 valid specs",
                        "orders: would load",
                        "DELIVERED",
                        "3 inserted, 5 updated",
                        "orders: equal",
                        "4 loaded",
                        "To look at the rows");
        assertThat(checkout.resolve("my-project/status.html")).content().contains("<h2>orders</h2>", "5 updated");
    }

    @Test
    void theSpecForSparkUsersIsValid() throws IOException, SQLException {
        follow(page("from-spark-jdbc.md"));
        assertThat(Cli.run("validate", checkout).exits(0).out()).startsWith("1 valid spec");
    }

    private static String page(String name) throws IOException {
        return Files.readString(Path.of("../docs", name));
    }

    private String follow(String page) throws IOException, SQLException {
        StringBuilder output = new StringBuilder();
        Matcher block = BLOCK.matcher(page);
        while (block.find()) {
            List<String> lines = block.group(2).lines().toList();
            if (block.group(1).equals("yaml")) {
                Files.write(checkout.resolve(lines.get(0).substring("# ".length())), lines);
                continue;
            }
            for (String line : lines) {
                output.append(execute(
                        WORD.matcher(line.replaceFirst(" +# .*", "").replace("bin/run-pipeline", "bin/sluice run"))
                                .results()
                                .map(word -> requireNonNullElse(word.group(1), word.group()))
                                .toList()));
            }
        }
        return output.toString();
    }

    private String execute(List<String> words) throws IOException, SQLException {
        if (Set.of("bin/test", "export").contains(words.get(0))) {
            return "";
        }
        if (words.get(0).equals("bin/sample-shop")) {
            new SampleShop(checkout).run(words.get(1).equals("reset") ? "create" : words.get(1));
            return "";
        }
        assertThat(words.get(0)).isEqualTo("bin/sluice");
        return Cli.run(
                        env,
                        words.stream()
                                .skip(1)
                                .map(word ->
                                        word.matches("(my-project|pipelines|lake).*") ? checkout.resolve(word) : word)
                                .toArray())
                .exits(0)
                .out();
    }
}
