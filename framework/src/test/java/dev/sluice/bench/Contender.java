package dev.sluice.bench;

import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Who does the work. Each is one whole process, with all cores and a heap of 2 GB. */
enum Contender {
    /** {@code bin/run-pipeline}, with specs that name only source, sink and watermark. */
    SLUICE,
    /** {@link SparkJob} with Spark's and the JVM's defaults. */
    RECIPE,
    /** {@link SparkJob} tuned as far as settings go. */
    EXPERT,
    /** {@link CopyFloor}. */
    FLOOR;

    static final String PASSWORD_VARIABLE = "BENCH_PASSWORD";
    static final Path BIN = Path.of(System.getProperty("bench.home"), "bin");

    boolean takesPartIn(Case work) {
        return this != FLOOR || (work.change().isEmpty() && work.tables() == 1 && work.shape() != Shape.MARIADB);
    }

    /** The process that brings each table's folder under {@code lake} up to date. */
    ProcessBuilder process(Case work, TestDatabase source, Path lake) throws IOException {
        List<String> command = switch (this) {
            case SLUICE ->
                List.of(
                        BIN.resolve("run-pipeline").toString(),
                        writeSpecs(work, source, lake).toString());
            case RECIPE -> java(List.of(), SparkJob.class, work, source, lake);
            case EXPERT -> java(expertOptions(work, lake), SparkJob.class, work, source, lake);
            case FLOOR -> java(List.of(), CopyFloor.class, work, source, lake);
        };
        return withPassword(command, source);
    }

    /** The part of a project file that names the source. */
    static String connections(TestDatabase source) {
        return "connections: {bench: {url: '%s', user: %s, password: '${env:%s}'}}\n"
                .formatted(source.url(), source.user(), PASSWORD_VARIABLE);
    }

    static ProcessBuilder withPassword(List<String> command, TestDatabase source) {
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().put(PASSWORD_VARIABLE, source.password());
        return process;
    }

    private static List<String> expertOptions(Case work, Path lake) {
        boolean shortRun = work.tables() > 1 || Files.exists(lake);
        return List.of(
                "-Dbench.expert=true",
                "-XX:SharedArchiveFile=" + System.getProperty("bench.archive"),
                "-XX:+UseParallelGC",
                "-Xms2g",
                "-XX:MetaspaceSize=256m",
                "-XX:ReservedCodeCacheSize=240m",
                "-XX:TieredStopAtLevel=" + (shortRun ? 1 : 4));
    }

    private static List<String> java(List<String> options, Class<?> main, Case work, TestDatabase source, Path lake) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + BIN.resolve("jvm.options"),
                "-Xmx2g",
                "-Duser.timezone=UTC"));
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(source.url(), source.user(), lake.toString()));
        command.addAll(work.tableNames());
        return command;
    }

    private static Path writeSpecs(Case work, TestDatabase source, Path lake) throws IOException {
        Path specs = Files.createDirectories(lake.resolveSibling("specs"));
        Files.writeString(specs.resolve("sluice.yaml"), connections(source));
        for (String table : work.tableNames()) {
            Files.writeString(specs.resolve(table + ".yaml"), """
                    source: {connection: bench, table: %s}
                    sink: {path: ../%s/%1$s}
                    %s
                    """.formatted(
                    table, lake.getFileName(), work.change().isPresent() ? "watermark: {column: updated_at}" : ""));
        }
        return specs;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
