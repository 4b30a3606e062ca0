package dev.sluice.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Main;
import dev.sluice.source.Pipelines.Pipeline;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each run has a JVM of its own, with a heap of 2 GB. */
@Tag("slow")
class LargeTablesTest {
    private static final int COLUMNS = 1_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"direct", "spark"})
    void aThousandColumnsLoadAndMerge(String reader) throws IOException {
        Origin origin = Origin.postgres();
        List<String> values =
                List.of("n %% 700 + %s", "chr(65 + (n + %s) %% 26)", "date '2020-01-01' + n + %s", "(n + %s)::float4");
        origin.execute(
                "CREATE TABLE wide AS SELECT n AS id, n AS version, "
                        + IntStream.range(2, COLUMNS)
                                .mapToObj(i -> values.get(i % 4).formatted(i) + " AS v" + i)
                                .collect(joining(", "))
                        + " FROM generate_series(1, 30000) n",
                "ALTER TABLE wide ADD PRIMARY KEY (id)");
        Pipeline pipeline = Pipelines.in(folder, origin)
                .spec("wide", "source: {table: wide, reader: " + reader + "}", "watermark: {column: version}");
        runInSmallHeap(pipeline);
        origin.execute("UPDATE wide SET version = 30001, v996 = -1 WHERE id <= 100");
        runInSmallHeap(pipeline);

        assertThat(pipeline.columns()).hasSize(COLUMNS);
        assertThat(pipeline.inSpark()
                        .selectExpr(
                                "count(*)", "count_if(v996 = IF(id <= 100, -1, id % 700 + 996) AND v999 = id + 999)")
                        .head()
                        .mkString(" "))
                .isEqualTo("30000 30000");
    }

    /** In all, the values are larger than the heap. */
    @ParameterizedTest
    @CsvSource({"postgres, direct", "postgres, spark", "mariadb, direct", "mariadb, spark"})
    void valuesOf50MegabytesLoadAndMerge(String database, String reader) throws IOException {
        boolean postgres = database.equals("postgres");
        Origin origin = postgres ? Origin.postgres() : Origin.mariadb();
        String insert = "INSERT INTO long_values SELECT n, n, repeat(md5(concat(n)), 1640000) FROM ";
        Kind kind = postgres ? Kind.POSTGRES : Kind.MARIADB;
        origin.execute(
                "CREATE TABLE long_values (id int PRIMARY KEY, version int, body "
                        + (postgres ? "text" : "longtext COMPRESSED") + ")",
                insert + kind.series(44));
        Pipeline pipeline = Pipelines.in(folder, origin)
                .spec(
                        "long_values",
                        "source: {table: long_values, reader: " + reader + "}",
                        "watermark: {column: version}");
        runInSmallHeap(pipeline);
        origin.execute("UPDATE long_values SET version = 99, body = repeat(md5('99'), 1640000) WHERE id = 7");
        runInSmallHeap(pipeline);

        assertThat(pipeline.inSpark().select("version").collectAsList()).hasSize(44);
        assertThat(pipeline.inSpark()
                        .filter("id = 7")
                        .selectExpr("body = repeat(md5('99'), 1640000)")
                        .collectAsList())
                .extracting(row -> row.getBoolean(0))
                .containsExactly(true);
        origin.execute("DROP TABLE long_values");
    }

    private static void runInSmallHeap(Pipeline pipeline) throws IOException {
        ProcessBuilder sluice = new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "@../bin/jvm.options",
                "-Xmx2g",
                Main.class.getName(),
                "run",
                "--json",
                pipeline.spec().toString());
        sluice.environment().putAll(pipeline.env());
        sluice.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        assertThat(Programs.run(sluice)).contains("\"status\":\"loaded\"");
    }
}
