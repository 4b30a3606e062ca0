package dev.sluice.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.report.Metrics;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The reference's tables are made from the schemas, the commands and the metrics. */
class ReferenceTest {
    private static final Path REFERENCE = Path.of("../docs/reference.md");
    private static final String KEYS = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    private static final Map<String, String> TYPES = Map.of("string", "text", "object", "map", "array", "list");

    private final JsonNode pipeline = schema("pipeline");
    private final JsonNode project = schema("project");

    @Test
    void isTrue() throws IOException {
        Map<String, String> tables = Map.of(
                "spec keys", KEYS + keys("", pipeline),
                "project keys", KEYS + rows("", project, false),
                "connection keys", KEYS + rows("", project.at("/properties/connections/additionalProperties"), false),
                "commands", commands(),
                "metrics", metrics());
        String expected = Pattern.compile("(?s)<!-- ([a-z ]+) -->\n.*?<!-- end -->")
                .matcher(Files.readString(REFERENCE))
                .replaceAll(part -> Matcher.quoteReplacement(
                        "<!-- " + part.group(1) + " -->\n\n" + tables.get(part.group(1)) + "\n<!-- end -->"));
        if (Boolean.getBoolean("update.reference")) {
            Files.writeString(REFERENCE, expected);
        }
        assertThat(REFERENCE).as("run this test with -Dupdate.reference=true").hasContent(expected);
        assertThat(expected).contains(tables.values());
    }

    private String keys(String prefix, JsonNode block) {
        return rows(prefix, block, true);
    }

    private String rows(String prefix, JsonNode block, boolean ofSpec) {
        StringBuilder rows = new StringBuilder();
        for (Map.Entry<String, JsonNode> key : block.path("properties").properties()) {
            String reference = key.getValue().path("$ref").asText();
            if (ofSpec && reference.contains("/connection/")) {
                continue;
            }
            ObjectNode schema = JsonNodeFactory.instance.objectNode();
            if (!reference.isEmpty()) {
                schema.setAll((ObjectNode) pipeline.at(reference.replaceFirst("^[^#]*#?", "")));
            }
            schema.setAll((ObjectNode) key.getValue());
            String name = prefix + key.getKey();
            rows.append("| `%s` | %s | %s | %s |\n"
                    .formatted(
                            name,
                            type(schema),
                            schema.has("default") ? "`" + schema.get("default").asText() + "`" : "",
                            schema.get("description").asText()));
            if (ofSpec) {
                rows.append(keys(name + ".", schema)).append(keys(name + "[].", schema.path("items")));
            }
        }
        return rows.toString();
    }

    private static String type(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.get("enum")
                    .valueStream()
                    .map(choice -> "`" + choice.asText() + "`")
                    .collect(joining(", "));
        }
        JsonNode type = schema.get("type");
        return (type.isArray() ? type.valueStream() : Stream.of(type))
                .map(name -> TYPES.getOrDefault(name.asText(), name.asText()))
                .collect(joining(" or "));
    }

    private static String commands() {
        OutputStream none = OutputStream.nullOutputStream();
        CommandLine parser =
                RootCommand.parser(new RootCommand(new Invocation(Map.of(), new Console(none, none), false)), "");
        return "Every command takes these, except that `--version` stands alone:\n" + arguments(parser.getCommandSpec())
                + parser.getSubcommands().values().stream()
                        .map(CommandLine::getCommandSpec)
                        .map(command -> "\n### " + command.name() + "\n\n"
                                + command.usageMessage().description()[0].replaceFirst(": (source .*)", ": `$1`") + "\n"
                                + arguments(command))
                        .collect(joining());
    }

    private static String arguments(CommandSpec command) {
        String rows = Stream.concat(command.positionalParameters().stream(), command.options().stream())
                .filter(argument -> !argument.inherited())
                .map(argument -> "| `" + usage(argument) + "` | " + argument.description()[0] + " |\n")
                .collect(joining());
        return rows.isEmpty() ? "" : "\n| Argument | Meaning |\n|---|---|\n" + rows;
    }

    private static String usage(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? option.longestName() + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
                : argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
    }

    private static String metrics() {
        return "| Metric | Meaning |\n|---|---|\n"
                + Metrics.of(List.of(), Instant.EPOCH)
                        .lines()
                        .filter(line -> line.startsWith("# HELP"))
                        .map(line -> line.replaceFirst("# HELP (\\S+) (.*)", "| `$1` | $2 |\n"))
                        .collect(joining());
    }

    private static JsonNode schema(String name) {
        try {
            return new ObjectMapper()
                    .readTree(Path.of("../schemas", name + ".schema.json").toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
