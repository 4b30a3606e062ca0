package dev.sluice.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.RunReport;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads of a source that changes, or breaks off, in the middle. */
class LiveSourceTest {
    @TempDir
    Path folder;

    private Lab lab(Kind kind, TestDatabase db, String reader) {
        db.execute(
                "CREATE TABLE t (id bigint PRIMARY KEY, k bigint)",
                "INSERT INTO t SELECT n, n FROM " + kind.series(1000));
        // In the mode append, no fingerprint reads the gate's column before the splits do.
        return new Lab(db, folder)
                .connection("maxConnections: 2")
                .spec(
                        "source: {reader: %s, query: \"SELECT id, k, %s AS gate FROM t\"}"
                                .formatted(reader, Gate.at(db, 300)),
                        "split: {strategy: range, column: k, numPartitions: 4}",
                        "checks: {rowCount: true}",
                        "sink: {mode: append}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "spark"})
    void allSplitsReadOneSnapshot(String reader) throws Exception {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        Lab lab = lab(Kind.POSTGRES, db, reader);
        db.execute("CREATE TABLE earlier AS SELECT * FROM t");

        whileHeld(db, lab, session -> db.execute("UPDATE t SET k = 1001 - k", "DELETE FROM t WHERE id = 900"));

        lab.assertEqualsSource("earlier", "id", "k");
    }

    @Test
    void aStandbyLendsItsSnapshotToo() {
        TestDatabase db = Kind.STANDBY.newDatabase();
        db.execute("CREATE TABLE t AS SELECT n AS id, n AS k FROM " + Kind.STANDBY.series(2000));
        Lab lab = new Lab(db, folder)
                .spec(
                        "source: {query: 'SELECT id, k, pg_current_snapshot()::text AS seen FROM t'}",
                        "split: {strategy: range, column: k, numPartitions: 12}");

        CompletableFuture<RunReport> run = CompletableFuture.supplyAsync(lab::run);
        while (!run.isDone()) {
            db.execute("UPDATE t SET k = 2001 - k WHERE id % 20 = 0");
        }

        assertThat(run.join().splits()).hasSize(12);
        lab.assertEqualsSource("t", "id");
        assertThat(Set.copyOf(lab.rows("seen"))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, direct", "POSTGRES, spark", "MARIADB, direct", "MARIADB, spark"})
    void aSplitWhoseSessionEndsIsReadAgain(Kind kind, String reader) throws Exception {
        TestDatabase db = kind.newDatabase();
        Lab lab = lab(kind, db, reader);

        whileHeld(
                db,
                lab,
                session -> db.execute(
                        db.isPostgres() ? "SELECT pg_terminate_backend(" + session + ", 60000)" : "KILL " + session));

        lab.assertEqualsSource("t", "id", "k");
    }

    @Test
    void aRunThatLosesItsSnapshotStartsAgain() throws Exception {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        Lab lab = lab(Kind.POSTGRES, db, "direct");

        whileHeld(
                db,
                lab,
                session -> db.execute(
                        "UPDATE t SET k = 1001 - k",
                        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename = '" + db.user()
                                + "'"));

        lab.assertEqualsSource("t", "id", "k");
    }

    @Test
    void rowCountCatchesRowsThatMovedWhereNoSnapshotIsShared() throws Exception {
        TestDatabase db = Kind.MARIADB.newDatabase();
        Lab lab = lab(Kind.MARIADB, db, "direct").connection("maxConnections: 1");
        CompletableFuture<String> error;
        try (Gate gate = new Gate(db)) {
            error = CompletableFuture.supplyAsync(lab::error);
            gate.awaitSession();
            db.execute("UPDATE t SET k = 1 WHERE id = 900");
        }
        assertThat(error.join()).contains("checks.rowCount failed: 999 rows were read, and the source counts 1000");
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, direct", "POSTGRES, spark", "MARIADB, direct"})
    void aStatementThatPassesTheTimeoutStopsTheRun(Kind kind, String reader) throws Exception {
        TestDatabase db = kind.newDatabase();
        Lab lab = lab(kind, db, reader).connection("queryTimeout: 2s");
        try (Gate unused = new Gate(db)) {
            assertThat(lab.error()).contains("queryTimeout");
        }
    }

    private static void whileHeld(TestDatabase db, Lab lab, Consumer<String> act) throws SQLException {
        CompletableFuture<RunReport> run;
        try (Gate gate = new Gate(db)) {
            run = CompletableFuture.supplyAsync(lab::run);
            act.accept(gate.awaitSession());
        }
        assertThat(run.join().status()).isEqualTo(RunReport.Status.LOADED);
    }
}
