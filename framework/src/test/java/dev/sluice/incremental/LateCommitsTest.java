package dev.sluice.incremental;

import static dev.sluice.incremental.Copy.hoursAgo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.incremental.Copy.Transaction;
import dev.sluice.testing.Kind;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A stamps a row and stays open, while B commits one that is stamped hours later. */
class LateCommitsTest {
    private static final String ROW_OF_A = "INSERT INTO t VALUES (10, 'A', " + hoursAgo(5) + ")";
    private static final String ROW_OF_B = "INSERT INTO t VALUES (20, 'B', {now})";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"POSTGRES, ts", "POSTGRES, id", "STANDBY, ts", "STANDBY, id", "MARIADB, ts", "MARIADB, id"})
    void aLateRowArrives(Kind kind, String watermark) throws SQLException {
        Copy copy = Copy.of(kind, folder, 3).specBy("{column: " + watermark + "}");
        copy.loads(3, 0, 0);
        try (Transaction a = copy.begin().run(ROW_OF_A)) {
            copy.sql(ROW_OF_B).loads(1, 0, 0);
            copy.changesNothing();
            a.commit();
        }
        assertArrives(copy);
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, ts", "POSTGRES, id", "STANDBY, ts", "STANDBY, id", "MARIADB, ts", "MARIADB, id"})
    void aRowThatIsOpenDuringTheFirstRunArrives(Kind kind, String watermark) throws SQLException {
        Copy copy = Copy.of(kind, folder, 3).specBy("{column: " + watermark + "}");
        try (Transaction a = copy.begin().run(ROW_OF_A)) {
            copy.sql(ROW_OF_B).loads(4, 0, 0);
            copy.changesNothing();
            a.commit();
        }
        assertArrives(copy);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aRolledBackIdStallsNothing(Kind kind) throws SQLException {
        Copy copy = Copy.of(kind, folder, 3).specBy("{column: id}");
        try (Transaction a = copy.begin().run(ROW_OF_A)) {
            copy.sql(ROW_OF_B).loads(4, 0, 0);
            a.rollBack();
        }
        copy.sql("INSERT INTO t VALUES (30, 'C', {now})");
        assertThat(copy.loads(1, 0, 0).watermark()).isEqualTo("30");
        copy.rests();
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, true", "POSTGRES, false", "STANDBY, false"})
    void aTransactionThatHasOnlyReadTheClockIsWaitedFor(Kind kind, boolean duringFirstRun) throws SQLException {
        Copy copy = Copy.of(kind, folder, 3).specBy("{column: ts, lookback: 0s}");
        if (!duringFirstRun) {
            copy.lab.run();
        }
        try (Transaction a = copy.begin().run("SELECT now()")) {
            copy.sql(ROW_OF_B).lab.run();
            copy.changesNothing();
            a.run("INSERT INTO t VALUES (10, 'A', now())").commit();
        }
        assertArrives(copy);
    }

    @Test
    void aPreparedTransactionIsWaitedForThroughAQuery() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3);
        copy.lab
                .spec("source: {query: SELECT * FROM t}", "watermark: {column: ts}", "sink: {primaryKey: id}")
                .run();
        copy.sql("BEGIN", ROW_OF_A, "PREPARE TRANSACTION 'late'");
        try {
            copy.sql(ROW_OF_B).loads(1, 0, 0);
            copy.rests();
        } finally {
            copy.sql("COMMIT PREPARED 'late'");
        }
        assertArrives(copy);
    }

    @Test
    void idsFromACachedSequenceArriveOutOfOrder() throws SQLException {
        Copy copy = new Copy(
                        Kind.POSTGRES, folder, "id bigint GENERATED ALWAYS AS IDENTITY (CACHE 50) PRIMARY KEY, v text")
                .specBy("{column: id}");
        try (Transaction a = copy.begin()) {
            a.run("INSERT INTO t (v) VALUES ('first')").commit();
            copy.sql("INSERT INTO t (v) VALUES ('B')").loads(2, 0, 0);
            a.run("INSERT INTO t (v) VALUES ('A')").commit();
        }
        assertArrives(copy);
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void aLateUpdateThatKeepsItsStampArrives(Kind kind) throws SQLException {
        Copy copy = Copy.of(kind, folder, 3);
        copy.loads(3, 0, 0);
        try (Transaction a = copy.begin().run("UPDATE t SET v = 'A' WHERE id = 3")) {
            copy.sql(ROW_OF_B).loads(1, 0, 0);
            a.commit();
        }
        copy.db.awaitCatchUp();
        copy.loads(0, 1, 0);
        copy.assertEqual();
    }

    @Test
    void planSaysWhichProtectionASourceGets() {
        Copy primary = Copy.of(Kind.POSTGRES, folder.resolve("primary"), 1);
        Copy standby = Copy.of(Kind.STANDBY, folder.resolve("standby"), 1);
        assertThat(primary.protection()).contains("pg_locks");
        assertThat(standby.protection()).contains("xmin");
        assertThat(Copy.of(Kind.MARIADB, folder.resolve("mariadb"), 1).protection())
                .contains("READ UNCOMMITTED");

        assertThat(primary.specBy("{column: ts, lateCommits: lookback}").protection())
                .contains("only the lookback");
        primary.sql("CREATE MATERIALIZED VIEW seen AS SELECT * FROM t");
        standby.sql("CREATE VIEW seen AS SELECT * FROM t");
        for (Copy copy : List.of(primary, standby)) {
            copy.lab.spec("source: {table: seen}", "watermark: {column: ts}", "sink: {primaryKey: id}");
            assertThat(copy.protection()).contains("only the lookback");
        }
    }

    private static void assertArrives(Copy copy) {
        copy.db.awaitCatchUp();
        copy.loads(1, 0, 0);
        copy.changesNothing();
        copy.assertEqual();
    }
}
