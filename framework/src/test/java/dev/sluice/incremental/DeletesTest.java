package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.Progress;
import dev.sluice.report.RunReport;
import dev.sluice.testing.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeletesTest {
    private static final String DELETE = "sink: {onDelete: delete}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "POSTGRES; bigint; n - 20000",
                "MARIADB; bigint; n - 20000",
                "POSTGRES; bigint; n * 99999999999",
                "POSTGRES; text; concat('ü', n)",
                "MARIADB; varchar(9); concat('ü', n)"
            })
    void fewDeletesTransferFewKeys(Kind kind, String type, String key) {
        Copy copy = new Copy(kind, folder, "id " + type + " PRIMARY KEY, v int, ts {instant}")
                .spec(DELETE)
                .sql("INSERT INTO t SELECT " + key
                        + ", n, CASE WHEN n = 1 THEN '2021-01-01' ELSE DATE '2020-01-01' END FROM "
                        + kind.series(40_000));
        copy.loads(40_000, 0, 0);
        copy.rests();
        copy.sql("DELETE FROM t WHERE v IN (7, 39000)");

        AtomicLong fetched = new AtomicLong();
        RunReport report = copy.run(new Progress() {
            @Override
            public void reading(String pipeline, long rows, long estimatedRows, int splitsDone, int splits) {
                fetched.accumulateAndGet(rows, Math::max);
            }
        });

        assertThat(report.rows()).as(report.error()).isEqualTo(new RunReport.Rows(0, 0, 0, 2));
        assertThat(fetched).hasValueBetween(1, 3_000);
        copy.rests();
        copy.assertEqual();
    }

    @Test
    void keysWithTheSameSumsAreToldApart() {
        Copy copy = new Copy(Kind.POSTGRES, folder, "id int PRIMARY KEY, v text, ts timestamptz")
                .spec(DELETE)
                .sql("INSERT INTO t (id) VALUES (1), (8), (-5), (9)");
        copy.loads(4, 0, 0);
        copy.sql("DELETE FROM t WHERE id < 9", "INSERT INTO t (id) VALUES (4), (7), (5)")
                .loads(3, 0, 3);
    }

    @Test
    void aMaskedKeyIsComparedMaskedAndARowThatLeavesTheFilterIsGone() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 5);
        copy.lab
                .spec(
                        "source: {table: t, where: v <> 'out'}",
                        "watermark: {column: ts}",
                        "transform: {mask: {id: hash}}",
                        DELETE)
                .run();
        copy.update("out", "id = 1")
                .update("new", "id = 2")
                .sql("DELETE FROM t WHERE id = 3")
                .loads(0, 1, 2);
        assertThat(copy.lab.rows("v")).containsExactly("new", "v4", "v5");
    }

    @Test
    void keepIsTheDefaultAndDeleteCatchesUp() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 5);
        copy.loads(5, 0, 0);
        copy.sql("DELETE FROM t WHERE id = 1").changesNothing();
        copy.spec(DELETE).loads(0, 0, 1);
        copy.assertEqualForBothReaders();
    }

    @OnBothServers
    void markKeepsTheRowUntilItIsBack(Kind kind) {
        Copy copy = Copy.of(kind, folder, 5).spec("sink: {onDelete: mark}");
        copy.loads(5, 0, 0);
        copy.sql("DELETE FROM t WHERE id <= 2").loads(0, 0, 2);
        List<String> marks = copy.lab.rows("id", "_deleted_at");
        assertThat(marks).filteredOn(row -> !row.endsWith("null")).hasSize(2);
        copy.rests();

        copy.sql("INSERT INTO t VALUES (2, 'back', {now})").loads(0, 1, 0);
        copy.sql("DELETE FROM t WHERE id = 3").loads(0, 0, 1, "--full-refresh");

        assertThat(copy.lab.rows("id", "_deleted_at")).contains(marks.get(0));
        assertThat(Copy.text(copy.lab.sink(), "id", "v", "_deleted_at IS NULL"))
                .containsExactly("1|v1|false", "2|back|true", "3|v3|false", "4|v4|true", "5|v5|true");
    }

    @Test
    void aRowThatComesAndGoesDuringARunWithoutASnapshotIsDeletedByTheNext() {
        Copy copy = Copy.of(Kind.MARIADB, folder, 3).spec(DELETE);
        copy.loads(3, 0, 0);
        copy.update("new", "id = 1");

        RunReport report = copy.run(new Progress() {
            @Override
            public void step(String pipeline, String description) {
                if (description.startsWith("reading")) {
                    copy.sql("INSERT INTO t VALUES (9, 'passing', {now})");
                }
            }

            @Override
            public void reading(String pipeline, long rows, long estimatedRows, int splitsDone, int splits) {
                if (splitsDone == splits) {
                    copy.sql("DELETE FROM t WHERE id = 9");
                }
            }
        });

        assertThat(report.rows().inserted()).isOne();
        copy.loads(0, 0, 1);
        copy.assertEqual();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mode: overwrite", "onDelete: delete", "onDelete: mark", "mode: scd2, onDelete: delete"})
    void rowLevelSecurityDoesNotEmptyTheSink(String sink) {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3).spec("sink: {" + sink + "}");
        copy.loads(3, 0, 0);
        copy.sql("ALTER TABLE t ENABLE ROW LEVEL SECURITY");

        assertThat(copy.lab.error()).contains("would empty a table that has 3", "--allow-empty");
        assertThat(copy.lab.error("--full-refresh")).contains("would empty a table that has 3");
        copy.loads(0, 0, 3, "--allow-empty");

        assertThat(copy.sql("ALTER TABLE t DISABLE ROW LEVEL SECURITY")
                        .lab
                        .run()
                        .rows()
                        .read())
                .isEqualTo(3);
    }
}
