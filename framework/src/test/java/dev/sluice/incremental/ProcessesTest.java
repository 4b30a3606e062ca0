package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Cli;
import dev.sluice.cli.Main;
import dev.sluice.report.RunReport;
import dev.sluice.testing.Await;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a JVM of its own can show. */
class ProcessesTest {
    private static final int KILLED = 128 + 9;

    @TempDir
    Path folder;

    @OnBothServers
    void runsWithNothingToDoStartNoSpark(Kind kind) throws IOException {
        Path specs = folder.resolve("specs");
        Copy copy = Copy.of(kind, specs, 10).spec("sink: {onDelete: delete}");
        Files.writeString(specs.resolve("whole.yaml"), "source: {table: t}");
        Files.writeString(
                specs.resolve("log.yaml"), "{source: {table: t}, watermark: {column: id}, sink: {mode: append}}");
        Cli.run(copy.lab.env(), "run", specs).exits(0);
        Path classes = folder.resolve("classes.log");

        String output = Programs.run(java(
                copy, "-Xlog:class+load:file=" + classes, Main.class.getName(), "run", "--json", specs.toString()));

        assertThat(output.lines()).hasSize(3).allMatch(line -> line.contains("\"status\":\"unchanged\",\"version\":0"));
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains("dev.sluice.plan.Planner "))
                .noneMatch(line -> line.contains("org.apache.spark.SparkConf "));
    }

    @ParameterizedTest
    @Tag("slow")
    @CsvSource({"a split is done, false", "before 0+.json, false", "after 0+.json, true"})
    void aKilledFirstRunNeedsNoCleanUp(String event, boolean isCommitted) throws IOException {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 5_000).spec("split: {numPartitions: 12}", "sink: {mode: append}");

        killAt(event, copy);

        assertThat(copy.lab.version()).isEqualTo(isCommitted ? 0 : -1);
        copy.sql("INSERT INTO t VALUES (0, 'new', {now})").lab.run();
        copy.lab.run();
        copy.assertEqualForBothReaders();
    }

    /** The first load leaves enough files for the merge to be followed by a compaction, which is version 2. */
    @ParameterizedTest
    @Tag("slow")
    @CsvSource({
        "reading .*, false",
        "loading, false",
        "before 0+1.json, false",
        "after 0+1.json, true",
        "before 0+2.json, true",
        "after 0+2.json, true"
    })
    void aKilledMergeLeavesTheTableAsItWasOrComplete(String event, boolean isCommitted) throws IOException {
        Copy copy =
                Copy.of(Kind.POSTGRES, folder, 2_400).spec("split: {numPartitions: 24}", "sink: {onDelete: delete}");
        copy.lab.run();
        List<String> before = copy.lab.rows("id", "v");
        copy.spec("sink: {onDelete: delete}")
                .update("new", "id % 50 = 0")
                .sql("DELETE FROM t WHERE id = 7", "INSERT INTO t VALUES (0, 'new', {now})");

        killAt(event, copy);

        if (isCommitted) {
            copy.assertEqual();
            copy.rests();
        } else {
            assertThat(copy.lab.rows("id", "v")).isEqualTo(before);
            copy.loads(1, 48, 1);
        }
        copy.assertEqualForBothReaders();
    }

    private void killAt(String event, Copy copy) throws IOException {
        Path log = folder.resolve("run.log");
        Process run = java(copy, StalledRun.class.getName(), copy.lab.specFile().toString(), event)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Await.until(event, () -> !run.isAlive() || Files.readAllLines(log).contains(StalledRun.STALLED));
            assertThat(run.isAlive()).as(Files.readString(log)).isTrue();
            assertThat(copy.lab.run().status()).as("a second run").isEqualTo(RunReport.Status.DEFERRED);
        } finally {
            run.destroyForcibly();
        }
        assertThat(run.onExit().join().exitValue()).isEqualTo(KILLED);
    }

    private static ProcessBuilder java(Copy copy, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@../bin/jvm.options",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().putAll(copy.lab.env());
        return process;
    }
}
