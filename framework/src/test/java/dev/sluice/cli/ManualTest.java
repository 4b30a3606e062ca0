package dev.sluice.cli;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows pages of the manual: saves each YAML block under the name in its first line, and runs each command. */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```(yaml|sh)\n(.*?)```");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

    @TempDir
    Path checkout;

    @Test
    void theTutorialWorks() throws IOException, SQLException {
        assertThat(follow("tutorial.md"))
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
        follow("from-spark-jdbc.md");
        assertThat(Cli.run("validate", checkout).exits(0).out()).startsWith("1 valid spec");
    }

    private String follow(String page) throws IOException, SQLException {
        StringBuilder output = new StringBuilder();
        Matcher block = BLOCK.matcher(Files.readString(Path.of("../docs", page)));
        while (block.find()) {
            List<String> lines = block.group(2).lines().toList();
            if (block.group(1).equals("yaml")) {
                Files.write(checkout.resolve(lines.get(0).substring("# ".length())), lines);
                continue;
            }
            for (String line : lines) {
                output.append(execute(WORD.matcher(line)
                        .results()
                        .map(word -> requireNonNullElse(word.group(1), word.group()))
                        .toList()));
            }
        }
        return output.toString();
    }

    private String execute(List<String> words) throws IOException, SQLException {
        if (words.get(0).equals("bin/sample-shop")) {
            new SampleShop(checkout).run(words.get(1).equals("reset") ? "create" : words.get(1));
            return "";
        }
        assertThat(words.get(0)).isEqualTo("bin/sluice");
        return Cli.run(words.stream()
                        .skip(1)
                        .map(word -> word.startsWith("my-project") ? checkout.resolve(word) : word)
                        .toArray())
                .exits(0)
                .out();
    }
}
