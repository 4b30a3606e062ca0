package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.Cli;
import dev.sluice.testing.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code status}, {@code maintain}, and the compaction that runs do by themselves. */
class UpkeepTest {
    @TempDir
    Path folder;

    @Test
    void statusShowsTheTableAndItsRuns() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 5).specBy("{column: id}");
        assertThat(status(copy).has("version")).isFalse();
        assertThat(copy.lab.cli("maintain").exits(1).err()).contains("There is no table", "Run the pipeline first");
        assertThat(copy.lab.sinkFolder()).doesNotExist();

        copy.loads(5, 0, 0);
        String lastSuccess = copy.changesNothing().startedAt();
        copy.sql("DROP TABLE t").lab.error();

        JsonNode status = status(copy);
        assertThat(Stream.of("version", "rows", "watermark", "lastSuccess")
                        .map(field -> status.path(field).asText()))
                .containsExactly("0", "5", "5", lastSuccess);
        assertThat(status.path("history").findValuesAsText("status")).containsExactly("loaded", "unchanged", "failed");
    }

    @Test
    void maintainCompactsAndVacuumsAtTheTablesRetention() throws IOException {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 100).spec("split: {numPartitions: 3}");
        copy.loads(100, 0, 0);
        copy.spec().update("new", "id <= 2").loads(0, 2, 0);
        copy.update("newer", "id = 3")
                .runInterruptedBy(() ->
                        assertThat(copy.lab.cli("maintain").exits(1).err()).contains("under way"));

        Cli maintained = copy.lab.cli("maintain", "--json").exits(0);
        assertThat(maintained.json("/filesBefore")).containsExactly("5");
        assertThat(maintained.json("/filesAfter")).containsExactly("1");
        assertThat(copy.onSink("SELECT * FROM {sink} VERSION AS OF 1 WHERE v = 'new'")
                        .count())
                .isEqualTo(2);
        copy.rests();

        copy.spec("sink: {properties: {delta.deletedFileRetentionDuration: interval 0 seconds}}")
                .lab
                .run();
        copy.lab.cli("maintain").exits(0);
        try (Stream<Path> files = Files.walk(copy.lab.sinkFolder())) {
            assertThat(files.map(Path::toString)
                            .filter(file -> !file.contains("_delta_log") && file.matches(".*\\.(parquet|bin)")))
                    .hasSize(1);
        }
        copy.rests();
        copy.assertEqual();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mode: merge",
                "mode: append, properties: {delta.appendOnly: 'true', delta.enableChangeDataFeed: 'true'}"
            })
    void aRunFoldsManySmallFilesIntoOne(String sink) {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 240)
                .spec("split: {strategy: range, numPartitions: 24}", "sink: {" + sink + "}");
        copy.loads(240, 0, 0);

        copy.spec("sink: {" + sink + "}")
                .sql("INSERT INTO t VALUES (0, 'new', {now})")
                .loads(1, 0, 0);

        assertThat(copy.snapshot().files()).hasSize(1);
        copy.rests();
        copy.assertEqualForBothReaders();
    }

    @Test
    @Tag("slow")
    void hundredsOfSmallRunsLeaveFewFiles() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 5_000).spec("sink: {onDelete: delete}");
        copy.lab.run();
        for (int run = 1; run <= 200; run++) {
            copy.update("run " + run, "id IN (" + run * 20 + ", " + (4_999 + run) + ")")
                    .sql("INSERT INTO t VALUES (" + (5_000 + run) + ", 'new', {now})");
            int deleted = run % 10 == 0 ? 1 : 0;
            copy.sql("DELETE FROM t WHERE id = " + deleted * (run + 1)).loads(1, 2, deleted);
            assertThat(copy.snapshot().files()).hasSizeLessThan(25);
        }
        assertThat(copy.lab.sinkFolder().resolve("_delta_log/00000000000000000200.checkpoint.parquet"))
                .exists();
        copy.assertEqualForBothReaders();
    }

    private static JsonNode status(Copy copy) {
        return copy.lab.cli("status", "--json").exits(0).json().get(0);
    }
}
