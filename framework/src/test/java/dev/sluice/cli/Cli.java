package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One command line, run inside the test's JVM. */
public record Cli(int code, String out, String err) {
    public static Cli run(Object... args) {
        return run(Map.of(), args);
    }

    public static Cli run(Map<String, String> env, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = Main.run(Stream.of(args).map(Object::toString).toList(), env, out, err);
        return new Cli(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    public Cli exits(int expected) {
        assertThat(code).as("exit code; the output was:%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    /** Each line of standard output, which must all be JSON. */
    public List<JsonNode> json() {
        try {
            return new ObjectMapper()
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(out)
                    .readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One field of each JSON line. */
    public List<String> json(String pointer) {
        return json().stream().map(line -> line.at(pointer).asText()).toList();
    }
}
