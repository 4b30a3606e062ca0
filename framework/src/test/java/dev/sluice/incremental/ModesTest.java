package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.delta.DataFile;
import dev.sluice.testing.Kind;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModesTest {
    @TempDir
    Path folder;

    @Test
    void aMergeCountsRealChangesAndTouchesOnlyTheirFiles() {
        Copy copy = Copy.of(Kind.POSTGRES, folder.resolve("a 100% [odd] größe#"), 4000)
                .spec("split: {strategy: range, numPartitions: 4}");
        copy.loads(4000, 0, 0);
        List<DataFile> before = copy.snapshot().files();
        copy.spec().update("new", "id <= 10").loads(0, 10, 0);
        copy.update("newer", "id BETWEEN 10 AND 12").sql("INSERT INTO t VALUES (0, NULL, {now})");

        assertThat(copy.loads(1, 3, 0).tableRows()).isEqualTo(4001);

        List<DataFile> after = copy.snapshot().files();
        assertThat(after)
                .extracting(DataFile::path)
                .containsAll(before.stream().map(DataFile::path).toList());
        assertThat(before).filteredOn(after::contains).hasSize(3);
        copy.assertEqualForBothReaders();
    }

    @Test
    void aLargeMergeFindsChangesThatKeepTheirStamp() {
        Copy copy = new Copy(Kind.POSTGRES, folder, "id int PRIMARY KEY, v text, ts timestamptz")
                .spec()
                .sql(
                        "INSERT INTO t SELECT n, 'a', CASE WHEN n % 1000 > 0 THEN timestamptz '2020-01-01' ELSE now() END FROM generate_series(1, 320000) n");
        copy.loads(320_000, 0, 0);
        copy.update("new", "id % 100000 = 1")
                .sql("UPDATE t SET v = 'tie' WHERE id % 100000 = 0")
                .loads(0, 7, 0);
        assertThat(Copy.text(copy.lab.sink().groupBy("v").count(), "v", "count"))
                .containsExactly("a|319993", "new|4", "tie|3");
    }

    @Test
    void aMergeWithoutAWatermarkComparesEveryRow() {
        Copy copy = new Copy(Kind.POSTGRES, folder, "id int PRIMARY KEY, v float8")
                .sql("INSERT INTO t VALUES (1, 0), (2, 'NaN'), (3, NULL), (4, 4)");
        copy.lab
                .spec("source: {table: t}", "sink: {mode: merge, onDelete: delete}")
                .run();
        copy.rests();
        copy.sql("UPDATE t SET v = '-0' WHERE id = 1", "DELETE FROM t WHERE id = 4")
                .loads(0, 1, 1);
        assertThat(copy.lab.rows("id", "v")).containsExactly("1|-0.0", "2|NaN", "3|null");
    }

    @OnBothServers
    void appendKeepsIdenticalRowsAndAddsNoneTwice(Kind kind) {
        String row = "INSERT INTO t VALUES (1, 'a', '2020-01-01')";
        Copy copy = new Copy(kind, folder, "id int, v varchar(9), ts {instant}")
                .spec("sink: {mode: append}")
                .sql(row, row);
        copy.loads(2, 0, 0);
        assertThat(copy.sql(row, "INSERT INTO t VALUES (NULL, NULL, NULL)")
                        .loads(2, 0, 0)
                        .rows()
                        .read())
                .isEqualTo(4);
        copy.changesNothing("--from", "2019-01-01");
        copy.assertEqual();
    }

    @Test
    void appendAddsEachNewFormOfARowButNoneForAnEditedExpression() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 2).spec("sink: {mode: append}", "transform: {add: {big: id > 1}}");
        copy.loads(2, 0, 0);
        copy.update("new", "id = 1")
                .spec("sink: {mode: append}", "transform: {add: {big: id > 5}}")
                .loads(1, 0, 0, "--accept-change");
        assertThat(copy.lab.rows("id", "v", "big")).containsExactly("1|new|false", "1|v1|false", "2|v2|true");
    }

    @Test
    void appendNeedsAKeyOrAStampToKnowAnOldRowBy() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 2);
        copy.lab.spec("source: {table: t, columns: v}", "watermark: {column: ts}", "sink: {mode: append}");
        assertThat(copy.lab.error()).contains("t.yaml:2:", "could not tell a new row from an old one");

        copy.lab.spec("source: {table: t, columns: v}", "sink: {mode: append}").run();
        assertThat(copy.loads(2, 0, 0).tableRows()).isEqualTo(4);
    }

    @OnBothServers
    void scd2KeepsEveryVersion(Kind kind) {
        Copy copy = Copy.of(kind, folder, 3).spec("sink: {mode: scd2, onDelete: delete}");
        copy.loads(3, 0, 0);
        copy.update("new", "id = 1").sql("DELETE FROM t WHERE id = 2").loads(0, 1, 1);
        copy.rests();
        copy.update("newer", "id = 1")
                .sql("INSERT INTO t VALUES (2, 'back', {now})")
                .loads(1, 1, 0);

        assertThat(copy.lab.sink().columns())
                .containsExactly("id", "v", "ts", "_valid_from", "_valid_to", "_is_current");
        assertThat(Copy.text(
                        copy.lab.sink(),
                        "id",
                        "v",
                        "_is_current",
                        "_valid_from < _valid_to",
                        "_valid_to = lead(_valid_from) OVER (PARTITION BY id ORDER BY _valid_from)"))
                .containsExactly(
                        "1|newer|true|null|null",
                        "1|new|false|true|true",
                        "1|v1|false|true|true",
                        "2|back|true|null|null",
                        "2|v2|false|true|false",
                        "3|v3|true|null|null");
    }

    @Test
    void scd2KeepsItsHistoryThroughANewColumnAndAFullRefresh() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3).spec("sink: {mode: scd2}");
        copy.loads(3, 0, 0);
        List<String> starts = copy.lab.rows("id", "_valid_from");
        copy.sql("ALTER TABLE t ADD tier int DEFAULT 3").loads(0, 3, 0);
        assertThat(copy.lab.rows("id", "_valid_from")).isEqualTo(starts);

        copy.sql("UPDATE t SET v = 'new' WHERE id = 1", "DELETE FROM t WHERE id = 2")
                .loads(0, 1, 1, "--full-refresh");
        assertThat(copy.lab.rows("id", "v", "tier", "_is_current"))
                .containsExactly("1|new|3|true", "1|v1|3|false", "2|v2|3|false", "3|v3|3|true");
        copy.changesNothing("--full-refresh");
    }

    @Test
    void aFullRefreshDropsAColumnFromTheHistoryOnlyIfTheSpecLeavesItOut() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 1)
                .sql("ALTER TABLE t ADD card int DEFAULT 7")
                .spec("sink: {mode: scd2}");
        copy.loads(1, 0, 0);
        copy.sql("ALTER TABLE t DROP v", "UPDATE t SET ts = {now}");
        copy.lab.spec("source: {table: t, exclude: card}", "watermark: {column: ts}", "sink: {mode: scd2}");

        copy.loads(0, 1, 0, "--full-refresh");

        assertThat(copy.snapshot().layout().schema().fieldNames()).doesNotContain("card");
        assertThat(copy.lab.rows("v", "_is_current")).containsExactly("null|true", "v1|false");
        copy.rests();
    }
}
