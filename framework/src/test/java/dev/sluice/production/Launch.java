package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.testing.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A started command, whose output goes to files. Closing it kills what is left of it. */
record Launch(Process process, Path outFile, Path errFile) implements AutoCloseable {
    static Launch start(ProcessBuilder command, Path scratch) throws IOException {
        Path out = Files.createTempFile(scratch, "command", ".out");
        Path err = Files.createTempFile(scratch, "command", ".err");
        return new Launch(
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
    }

    int exitCode() {
        Await.until("the command to end", () -> !process.isAlive());
        return process.exitValue();
    }

    /** All that the command printed, once it has ended. */
    String output() throws IOException {
        exitCode();
        return Files.readString(outFile) + Files.readString(errFile);
    }

    /** Standard output, once the command has succeeded. */
    String succeeded() throws IOException {
        assertThat(exitCode()).as(output()).isZero();
        return Files.readString(outFile);
    }

    /** The report of a successful {@code run --json}. */
    JsonNode report() throws IOException {
        return new ObjectMapper().readTree(succeeded());
    }

    String status() throws IOException {
        return report().path("status").asText();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
