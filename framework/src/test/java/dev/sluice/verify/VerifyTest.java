package dev.sluice.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.RunReport;
import dev.sluice.report.VerifyReport;
import dev.sluice.report.VerifyReport.Status;
import dev.sluice.storage.Json;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSpark;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest {
    private static final String WATERMARK = "watermark: {column: ts, lateCommits: lookback}";

    @TempDir
    Path folder;

    private TestDatabase db;
    private Lab lab;

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void tellsAFaultFromAChangeSinceTheLastRunAndMendsIt(Kind kind) {
        load(kind, "source: {table: t}", "watermark: {column: ts}", "split: {numPartitions: 2}");
        // On PostgreSQL the run after the first may look for late rows, whatever their watermark.
        lab.run();
        db.execute(
                "UPDATE t SET v = 'behind' WHERE id IN (2, 10)",
                "UPDATE t SET v = NULL WHERE id = 3",
                "INSERT INTO t VALUES (0, 'old', '2001-01-01')",
                "DELETE FROM t WHERE id = 4",
                "UPDATE t SET v = 'since', ts = " + kind.now + " WHERE id = 5",
                "INSERT INTO t VALUES (101, 'new', " + kind.now + ")");

        assertThat(lab.cli("verify").exits(1).out())
                .contains(
                        "t: different (101 rows compared",
                        "2 pending",
                        "1 row missing from the sink: id=0",
                        "3 rows with other values: id=2; id=3; id=10")
                .doesNotContain("only in the sink");
        assertThat(lab.version()).isZero();

        assertThat(repair()).isEqualTo("missing [id=0], different [id=2, id=3, id=10], extra [], 2 pending");
        assertThat(lab.rows("id", "v")).hasSize(101).contains("0|old", "2|behind", "3|null", "4|v4", "5|v5");
        assertThat(lab.run().rows())
                .extracting(RunReport.Rows::inserted, RunReport.Rows::updated)
                .containsExactly(1L, 1L);
        assertEqual();
    }

    @Test
    void mendsAnOverwrittenTable() {
        load(Kind.POSTGRES, "source: {table: t}");
        db.execute(
                "UPDATE t SET v = 'x' WHERE id = 1",
                "DELETE FROM t WHERE id = 2",
                "INSERT INTO t VALUES (0, 'y', NULL)");

        assertThat(repair()).isEqualTo("missing [id=0], different [id=1], extra [id=2], 0 pending");
        lab.assertEqualsSource("t", "id", "v");

        // The source is again as the last run read it, but the table is not.
        db.execute(
                "UPDATE t SET v = 'v1' WHERE id = 1",
                "DELETE FROM t WHERE id = 0",
                "INSERT INTO t VALUES (2, 'v2', '2020-01-03')");
        lab.run();
        lab.assertEqualsSource("t", "id", "v");

        db.execute("DELETE FROM t");
        assertThat(lab.cli("verify", "--repair").exits(1).err()).contains("would empty a table");
        assertThat(lab.rows("id")).hasSize(100);
    }

    @Test
    void countsTheCopiesOfRowsThatHaveNoKey() {
        db = Kind.POSTGRES.newDatabase();
        db.execute(
                "CREATE TABLE t (a text, b text, f float8, ts timestamp[])",
                "INSERT INTO t (a) VALUES ('twice'), ('twice'), ('once'), ('moves')",
                "INSERT INTO t (a, f, ts) VALUES ('zero', 0, NULL), ('time', 1, '{2020-01-01 00:00:00.000001}'), ('gap', 1, '{NULL,2020-01-01}')");
        lab = new Lab(db, folder).spec("source: {table: t}");
        lab.run();
        db.execute(
                "DELETE FROM t WHERE ctid = '(0,1)'",
                "INSERT INTO t (a) VALUES ('once')",
                "UPDATE t SET a = NULL, b = a WHERE a = 'moves'",
                "UPDATE t SET f = '-0' WHERE a = 'zero'",
                "UPDATE t SET ts = '{2020-01-01 00:00:00.000002}' WHERE a = 'time'",
                "UPDATE t SET ts = '{2020-01-01,NULL}' WHERE a = 'gap'");

        VerifyReport report = verify("--repair");
        assertThat(report.missing().count()).isEqualTo(5);
        assertThat(report.extra().count()).isEqualTo(5);
        assertThat(report.extra().keys()).contains("a=twice, b=NULL, f=NULL");
        lab.assertEqualsSource("t", "a", "b");
    }

    @Test
    void anAppendedTableKeepsItsOlderVersionsAndWhatIsPending() {
        load(Kind.POSTGRES, "source: {table: t}", WATERMARK, "sink: {mode: append}");
        db.execute("UPDATE t SET v = 'second', ts = now() WHERE id = 1", "DELETE FROM t WHERE id = 2");
        lab.run();
        db.execute(
                "UPDATE t SET v = 'behind' WHERE id = 3",
                "INSERT INTO t VALUES (0, 'old', '2001-01-01')",
                "UPDATE t SET v = 'third' WHERE id = 1");

        assertThat(repair()).isEqualTo("missing [id=0], different [id=3], extra [], 1 pending");
        assertThat(lab.rows("id", "v")).hasSize(102).contains("0|old", "1|v1", "1|second", "2|v2", "3|behind");
    }

    @Test
    void aTableAppendedWithoutAWatermarkGetsOnlyWhatItLacks() {
        load(Kind.POSTGRES, "source: {table: t}", "sink: {mode: append}");
        lab.run();
        db.execute("INSERT INTO t VALUES (0, 'new', NULL)");

        assertThat(repair()).isEqualTo("missing [id=0], different [], extra [], 0 pending");
        assertThat(lab.rows("id")).hasSize(201);
    }

    @Test
    void scd2IsComparedByItsCurrentRowsAndMendedByNewVersions() {
        load(Kind.POSTGRES, "source: {table: t}", WATERMARK, "sink: {mode: scd2, onDelete: delete}");
        db.execute("UPDATE t SET v = 'second', ts = now() WHERE id = 1", "DELETE FROM t WHERE id = 2");
        lab.run();
        db.execute("UPDATE t SET v = 'behind' WHERE id = 3", "DELETE FROM t WHERE id = 4");

        assertThat(repair()).isEqualTo("missing [], different [id=3], extra [], 1 pending");
        assertThat(lab.rows("id", "v", "_is_current"))
                .hasSize(102)
                .contains("1|v1|false", "2|v2|false", "3|v3|false", "3|behind|true", "4|v4|true");
        assertThat(lab.run().rows().deleted()).isEqualTo(1);
    }

    @Test
    void findsWhatSomeoneElseDidToTheTable() {
        load(Kind.POSTGRES, "source: {table: t}", WATERMARK, "sink: {onDelete: mark}");
        db.execute("DELETE FROM t WHERE id = 1");
        lab.run();
        lab.sink()
                .filter("id IN (2, 3)")
                .selectExpr("if(id = 2, id, 500) AS id", "v", "ts", "_deleted_at")
                .write()
                .format("delta")
                .mode("append")
                .save(lab.sinkFolder().toString());

        assertThat(repair()).isEqualTo("missing [], different [], extra [id=2, id=500], 0 pending");
        assertThat(lab.rows("id", "_deleted_at"))
                .hasSize(101)
                .containsOnlyOnce("2|null")
                .doesNotContain("1|null", "500|null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "spark"})
    void understandsFiltersAndTransforms(String reader) {
        load(
                Kind.POSTGRES,
                "source: {table: t, where: id % 2 = 0, reader: " + reader + "}",
                WATERMARK,
                "customSchema: {id: smallint}",
                "transform: {mask: {v: hash}, rename: {id: number}, add: {twice: number * 2, loaded_at: current_timestamp(), day: to_date(Loaded_At)}}");
        db.execute("UPDATE t SET v = 'behind' WHERE id IN (1, 2)");

        assertThat(repair()).isEqualTo("missing [], different [number=2], extra [], 0 pending");
        assertThat(lab.rows("number", "twice")).hasSize(50).contains("2|4");
        assertThat(lab.rows("v")).allMatch(hash -> hash.length() == 64);
    }

    @Test
    void aRowFromBeforeTheInitialValueIsNoFaultWhileTheSourceHasIt() {
        load(
                Kind.POSTGRES,
                "source: {table: t}",
                "watermark: {column: ts, initialValue: 2020-03-01}",
                "sink: {onDelete: delete}");
        lab.run("--to", "2020-01-05");
        assertThat(lab.rows("id")).contains("1");
        assertEqual();
    }

    @Test
    void matchesKeysAsTheSourceDoes() {
        db = Kind.MARIADB.newDatabase();
        db.execute(
                "CREATE TABLE t (id varchar(9) PRIMARY KEY, ts datetime)",
                "INSERT INTO t VALUES ('ant', '2001-01-01'), ('bee', '2020-01-01')");
        lab = new Lab(db, folder).spec("source: {table: t}", WATERMARK);
        lab.run();
        db.execute("UPDATE t SET id = 'ANT' WHERE id = 'ant'");

        assertThat(repair()).isEqualTo("missing [], different [id=ANT], extra [], 0 pending");
        lab.assertEqualsSource("t", "id");
    }

    @Test
    void aRepairObeysTheRulesAndWaitsForNewColumns() {
        load(Kind.POSTGRES, "source: {table: t}", WATERMARK, "checks: {rules: [{name: filled, expect: \"v <> ''\"}]}");
        db.execute("UPDATE t SET v = '' WHERE id = 1");
        assertThat(lab.cli("verify", "--repair").exits(1).err()).contains("'filled'", "id=1");
        db.execute("ALTER TABLE t ADD tier int");
        assertThat(lab.cli("verify", "--repair").exits(1).err()).contains("Run the pipeline first");
        assertThat(lab.version()).isZero();
        assertThat(lab.sinkFolder().toFile().list((parent, name) -> name.startsWith("run-")))
                .as("folders of runs")
                .hasSize(1);
    }

    @Test
    @Tag("slow")
    void aQueryWithRepeatedKeysAndOddNamesIsMendedAfterARestore() {
        load(
                Kind.POSTGRES,
                "source: {query: 'SELECT id % 50 AS \"v1.2\", v AS \"Line No\", id % 2 AS half, ts FROM t'}",
                WATERMARK,
                "sink: {primaryKey: v1.2, partitionBy: half}");
        assertEqual();
        db.execute("UPDATE t SET v = 'second', ts = now() WHERE id = 1");
        lab.run();
        TestSpark.session().sql("RESTORE delta.`" + lab.sinkFolder() + "` VERSION AS OF 0");

        // The source has not changed since the last run, so even its newest row is a fault.
        assertThat(repair()).isEqualTo("missing [], different [v1.2=1], extra [], 0 pending");
        assertThat(lab.sink().filter("`Line No` = 'second'").count()).isEqualTo(1);
        assertThat(lab.sink().count()).isEqualTo(50);
    }

    @Test
    void asksForARunIfThereIsNoTable() {
        lab = new Lab(Kind.POSTGRES.newDatabase(), folder).spec("source: {table: t}");
        assertThat(lab.cli("verify").exits(1).err()).contains("Run the pipeline first");
    }

    /** A hundred rows, a day apart, long ago. */
    private void load(Kind kind, String... spec) {
        db = kind.newDatabase();
        db.execute(
                "CREATE TABLE t (id int PRIMARY KEY, v varchar(20), ts " + kind.instantType + ")",
                "INSERT INTO t SELECT n, concat('v', n), DATE '2020-01-01' + "
                        + (db.isPostgres() ? "n::int" : "INTERVAL n DAY") + " FROM " + kind.series(100));
        lab = new Lab(db, folder).spec(spec);
        lab.run();
    }

    private VerifyReport verify(String... flags) {
        return Json.read(
                lab.cli(
                                "verify",
                                Stream.concat(Stream.of("--json"), Stream.of(flags))
                                        .toArray(String[]::new))
                        .exits(0)
                        .json()
                        .get(0),
                VerifyReport.class);
    }

    /** What a repair found. It must take one commit, and leave no fault. */
    private String repair() {
        long before = lab.version();
        VerifyReport report = verify("--repair");
        assertThat(report.status()).isEqualTo(Status.REPAIRED);
        assertThat(lab.version()).isEqualTo(before + 1);
        assertThat(verify())
                .extracting(VerifyReport::status, VerifyReport::pending)
                .containsExactly(Status.EQUAL, report.pending());
        return "missing %s, different %s, extra %s, %d pending"
                .formatted(
                        report.missing().keys(),
                        report.different().keys(),
                        report.extra().keys(),
                        report.pending());
    }

    private void assertEqual() {
        long before = lab.version();
        assertThat(verify("--repair"))
                .extracting(VerifyReport::status, VerifyReport::pending)
                .containsExactly(Status.EQUAL, 0L);
        assertThat(lab.version()).isEqualTo(before);
    }
}
