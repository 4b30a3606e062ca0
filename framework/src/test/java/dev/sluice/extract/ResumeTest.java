package dev.sluice.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.RunReport;
import dev.sluice.testing.Await;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A whole-table read that stops half-way keeps its finished splits. */
class ResumeTest {
    @TempDir
    Path folder;

    private Lab lab(Kind kind, TestDatabase db, String where) {
        db.execute(
                "CREATE TABLE t (id bigint PRIMARY KEY, v varchar(9), ts " + kind.instantType + ")",
                "INSERT INTO t SELECT n, '1', '2020-01-01' FROM " + kind.series(800));
        return new Lab(db, folder)
                .connection("maxConnections: " + (db.isPostgres() ? 2 : 1))
                .spec(
                        "source: {table: t, where: \"" + where + "\"}",
                        "watermark: {column: ts}",
                        "customSchema: {v: int}",
                        "split: {strategy: range, numPartitions: 8}");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void afterAFailure(Kind kind) {
        TestDatabase db = kind.newDatabase();
        Lab lab = lab(kind, db, "id > 0");
        db.execute("UPDATE t SET v = 'n/a' WHERE id = 550");
        assertThat(lab.error()).contains("'v'", "id=550");

        db.execute("UPDATE t SET v = '2', ts = " + kind.now + " WHERE id IN (50, 550)");
        assertResumesTheLastThree(lab);

        // The watermark is from before the first attempt, so the change to a finished split is not lost.
        assertThat(lab.run().rows().updated()).isEqualTo(1);
        lab.assertEqualsSource("t", "id", "v");
    }

    @Test
    void notAfterTheSpecHasChanged() {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        Lab lab = lab(Kind.POSTGRES, db, "id > 0");
        db.execute("UPDATE t SET v = 'n/a' WHERE id = 550");
        lab.error();

        assertThat(lab.spec("source: {table: t}", "watermark: {column: ts}")
                        .run()
                        .rows()
                        .read())
                .isEqualTo(800);
        lab.assertEqualsSource("t", "id", "v");
    }

    @Test
    void afterAKill() throws Exception {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        Lab lab = lab(Kind.POSTGRES, db, Gate.filter(db, 550));
        try (Gate gate = new Gate(db)) {
            Process process = lab.process("run").start();
            try {
                gate.awaitSession();
            } finally {
                process.destroyForcibly().waitFor();
            }
        }
        assertThat(lab.version()).isEqualTo(-1);
        assertResumesTheLastThree(lab);
        lab.assertEqualsSource("t", "id", "v");
    }

    @Test
    void aWholeReadWaitsForTheWindowAndAMergeDoesNot() {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        LocalTime now = LocalTime.now(ZoneOffset.UTC);
        Lab lab = lab(Kind.POSTGRES, db, "id > 0").connection(window(now.plusHours(2), now.plusHours(3)));

        assertThat(lab.run().status()).isEqualTo(RunReport.Status.DEFERRED);
        assertThat(lab.version()).isEqualTo(-1);
        assertThat(lab.run("--ignore-window").rows().inserted()).isEqualTo(800);
        db.execute("UPDATE t SET v = '2', ts = now() WHERE id = 1");
        assertThat(lab.run().rows().updated()).isEqualTo(1);
    }

    /** Waits for the next whole minute. */
    @Test
    @Tag("slow")
    void afterTheWindowEnds() throws Exception {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        Lab lab = lab(Kind.POSTGRES, db, Gate.filter(db, 450));
        Instant end = Instant.now().plusSeconds(80).truncatedTo(ChronoUnit.MINUTES);
        LocalTime closes = LocalTime.ofInstant(end, ZoneOffset.UTC);
        lab.connection("maxConnections: 2, " + window(closes.minusHours(1), closes));
        CompletableFuture<RunReport> run;
        try (Gate gate = new Gate(db)) {
            run = CompletableFuture.supplyAsync(lab::run);
            gate.awaitSession();
            Await.until("the window to end", () -> Instant.now().isAfter(end));
        }
        assertThat(run.join().status()).isEqualTo(RunReport.Status.DEFERRED);

        assertResumesTheLastThree(lab.connection(window(closes.minusHours(1), closes.plusHours(1))));
        lab.assertEqualsSource("t", "id", "v");
    }

    private static String window(LocalTime from, LocalTime to) {
        return "window: '%s-%s UTC'"
                .formatted(from.truncatedTo(ChronoUnit.MINUTES), to.truncatedTo(ChronoUnit.MINUTES));
    }

    private static void assertResumesTheLastThree(Lab lab) {
        RunReport resumed = lab.run();
        assertThat(resumed.splits()).hasSize(3);
        assertThat(resumed.rows().read()).isEqualTo(300);
        assertThat(resumed.rows().inserted()).isEqualTo(800);
    }
}
