package dev.sluice.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multisets;
import dev.sluice.cli.Cli;
import dev.sluice.report.RunReport;
import dev.sluice.storage.Json;
import dev.sluice.storage.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A project with one connection and one pipeline, {@code t}, which tests drive through the command line. */
public final class Lab {
    private final TestDatabase database;
    private final Path folder;

    public Lab(TestDatabase database, Path folder) {
        this.database = database;
        this.folder = folder;
        // Sluice then finds this Spark, and starts none of its own.
        TestSpark.session();
        connection("");
    }

    /** Writes the project file, with more keys of the connection, as in {@code maxConnections: 2, fetchSize: 5}. */
    public Lab connection(String keys) {
        write("sluice.yaml", """
                connections:
                  db: {url: "%s", user: %s, password: "${env:PASSWORD}", %s}
                maskKey: ${env:MASK_KEY}
                defaults:
                  source: {connection: db}
                  sink: {path: "lake/${name}"}
                """.formatted(database.url(), database.user(), keys));
        return this;
    }

    /** Writes the spec, a line for each argument. The connection and the sink's path are defaults. */
    public Lab spec(String... lines) {
        write("t.yaml", String.join("\n", lines) + "\n");
        return this;
    }

    public Path specFile() {
        return folder.resolve("t.yaml");
    }

    public Path sinkFolder() {
        return folder.resolve("lake/t");
    }

    public Map<String, String> env() {
        return Map.of("PASSWORD", database.password(), "MASK_KEY", "the-mask-key-of-the-lab");
    }

    public Cli cli(String command, String... flags) {
        return Cli.run(
                env(),
                Stream.concat(Stream.of(command, specFile()), Stream.of(flags)).toArray());
    }

    /** The command as a process of its own, for a test to kill or to give another heap. It prints to {@code log}. */
    public ProcessBuilder process(String command) {
        ProcessBuilder process = new ProcessBuilder(
                        Path.of("../bin/sluice").toAbsolutePath().toString(),
                        command,
                        specFile().toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        process.environment().putAll(env());
        return process;
    }

    /** A run that must not fail. */
    public RunReport run(String... flags) {
        String[] json = Stream.concat(Stream.of("--json"), Stream.of(flags)).toArray(String[]::new);
        return Json.read(cli("run", json).exits(0).json().get(0), RunReport.class);
    }

    /** What a run says that must fail, without a stack trace, the password or a commit. */
    public String error(String... flags) {
        long before = version();
        Cli run = cli("run", flags);
        assertThat(run.code()).as("exit code; the output was:%n%s", run.out()).isIn(1, 2);
        assertThat(run.out() + run.err()).doesNotContain("\tat ", database.password());
        assertThat(version()).as("the table's version").isEqualTo(before);
        return run.err();
    }

    /** The sink's version, or -1 if there is no table. */
    public long version() {
        return KernelReader.version(sinkFolder());
    }

    /** The sink as plain delta-spark reads it. That takes a second; {@link #rows} takes milliseconds. */
    public Dataset<Row> sink() {
        return TestSpark.session().read().format("delta").load(sinkFolder().toString());
    }

    /** Some columns of the sink, read by Delta Kernel: each row as {@code 7|ant|null}, sorted as text. */
    public List<String> rows(String... columns) {
        return KernelReader.rows(sinkFolder(), List.of(columns));
    }

    /** For integer, decimal and text columns, which both sides print alike. */
    public void assertEqualsSource(String table, String... columns) {
        List<String> source = database.query("SELECT " + String.join(", ", columns) + " FROM " + table).stream()
                .map(row -> String.join("|", row))
                .sorted()
                .toList();
        List<String> sink = rows(columns);
        assertThat(Multisets.difference(HashMultiset.create(source), HashMultiset.create(sink)))
                .as("rows that the sink lacks")
                .isEmpty();
        assertThat(Multisets.difference(HashMultiset.create(sink), HashMultiset.create(source)))
                .as("rows that only the sink has")
                .isEmpty();
    }

    private void write(String file, String text) {
        Storage.io(() -> Files.writeString(Files.createDirectories(folder).resolve(file), text));
    }
}
