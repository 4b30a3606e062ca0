package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Kind;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys that repeat, hold NULL, or are spelt in several ways. */
class KeysTest {
    private static final String UNKEYED = "id int, v varchar(9), ts {instant}";

    @TempDir
    Path folder;

    @OnBothServers
    void theGreaterWatermarkWinsAndATieStopsTheRun(Kind kind) {
        Copy copy = new Copy(kind, folder, UNKEYED)
                .spec("sink: {primaryKey: id}")
                .sql(
                        "INSERT INTO t VALUES (1, 'new', '2020-02-01'), (1, 'old', '2020-01-01'), (2, 'twin', '2020-01-01'), (2, 'twin', '2020-01-01')");
        copy.loads(2, 0, 0);
        copy.sql("INSERT INTO t VALUES (2, 'newest', '2020-04-01'), (2, 'newer', '2020-03-01')")
                .loads(0, 1, 0);
        assertThat(copy.lab.rows("id", "v")).containsExactly("1|new", "2|newest");

        copy.sql("INSERT INTO t VALUES (2, 'rival', '2020-04-01')");
        assertThat(copy.lab.error()).contains("Different rows share the key id=2 and the same watermark");
    }

    @OnBothServers
    void aRowThatIsReadAloneDoesNotOutrankANewerOne(Kind kind) {
        Copy copy = new Copy(kind, folder, UNKEYED).sql("""
INSERT INTO t VALUES (1, 'old', '2020-01-01'), (1, 'new', '2020-06-01'), (NULL, 'old', '2020-01-01'),
(NULL, 'new', '2020-06-01'), (2, 'only', '2020-01-01'), (3, 'last', '2021-01-01')""");
        copy.lab
                .spec("source: {table: t, exclude: ts}", "watermark: {column: ts}", "sink: {primaryKey: id}")
                .run();

        copy.sql("UPDATE t SET v = 'mended' WHERE id = 2").loads(0, 1, 0, "--from", "2020-01-01", "--to", "2020-02-01");
        assertThat(copy.lab.rows("id", "v")).containsExactly("1|new", "2|mended", "3|last", "null|new");

        copy.sql(
                "INSERT INTO t VALUES (1, 'unstamped', NULL)",
                "UPDATE t SET v = 'unstamped', ts = NULL WHERE id = 2",
                "ALTER TABLE t ADD tier int",
                "UPDATE t SET tier = 1 WHERE v = 'old'");
        copy.loads(0, 1, 0);
        assertThat(copy.lab.rows("id", "v", "tier"))
                .containsExactly("1|new|null", "2|unstamped|null", "3|last|null", "null|new|null");
        copy.rests();
    }

    @OnBothServers
    void nullInAKeyEqualsNull(Kind kind) {
        Copy copy = new Copy(kind, folder, "id int, part varchar(9), v varchar(9), ts {instant}")
                .spec("sink: {primaryKey: [id, part], onDelete: delete}")
                .sql(
                        "INSERT INTO t VALUES (1, NULL, 'a', '2020-01-01'), (1, 'x', 'b', '2020-01-01'), (NULL, NULL, 'c', '2020-01-01'), (NULL, 'x', 'd', '2020-01-01')");
        copy.loads(4, 0, 0);
        copy.update("new", "part IS NULL").sql("DELETE FROM t WHERE v = 'd'").loads(0, 2, 1);
        copy.lab.assertEqualsSource("t", "id", "part", "v");
    }

    @Test
    void keysMatchAsTheSourceComparesThem() {
        Copy copy = new Copy(
                        Kind.MARIADB,
                        folder,
                        "id varchar(9) COLLATE utf8mb4_general_ci, exact varchar(9) COLLATE utf8mb4_bin, v varchar(9), ts {instant}, PRIMARY KEY (id, exact)")
                .spec("sink: {onDelete: delete}")
                .sql(
                        "INSERT INTO t VALUES ('ant', 'a', '1', '2020-01-01'), ('ant', 'A', '2', '2020-01-01'), ('élan', 'b', '3', '2020-01-01')");
        copy.loads(3, 0, 0);
        copy.sql(
                        "UPDATE t SET id = 'ANT ', ts = {now} WHERE v = '1'",
                        "UPDATE t SET id = 'Elan', ts = {now} WHERE v = '3'")
                .loads(0, 2, 0);
        copy.lab.assertEqualsSource("t", "id", "exact", "v");
    }

    @Test
    void aMergeWithoutAKeyIsRefused() {
        assertThat(new Copy(Kind.POSTGRES, folder, UNKEYED).spec().lab.error())
                .contains("needs a key", "sink.primaryKey");
    }
}
