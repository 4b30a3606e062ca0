package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.sluice.report.RunReport;
import dev.sluice.storage.Storage;
import dev.sluice.testing.Kind;
import dev.sluice.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.delta.DeltaLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What other runs, and other users of the table, do to it. */
class OtherWritersTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"onDelete: delete", "mode: append", "mode: overwrite"})
    void theRunAfterARestoreBringsTheTableBack(String sink) {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 10).spec("sink: {" + sink + "}");
        copy.lab.run();
        copy.sql(
                "INSERT INTO t VALUES (11, 'old', " + Copy.hoursAgo(5) + "), (12, 'new', {now})",
                "ALTER TABLE t ADD tier int DEFAULT 3");
        if (!sink.contains("append")) {
            copy.update("new", "id = 1").sql("DELETE FROM t WHERE id = 2");
        }
        copy.lab.run();

        copy.onSink("RESTORE TABLE {sink} TO VERSION AS OF 0");

        assertThat(copy.lab.run().status()).isEqualTo(RunReport.Status.LOADED);
        copy.rests();
        copy.lab.assertEqualsSource("t", "id", "v", "tier");
    }

    @Test
    void rowsThatSomeoneEditedOrReplacedAreMended() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 10).update("recent", "id = 10");
        copy.loads(10, 0, 0);
        copy.onSink("UPDATE {sink} SET v = 'wrong' WHERE id = 1");
        copy.loads(0, 1, 0);
        copy.assertEqualForBothReaders();

        copy.onSink("REPLACE TABLE {sink} USING delta AS SELECT 'x' AS id");
        copy.loads(10, 0, 1);
        copy.assertEqual();
    }

    @Test
    void optimizeAndVacuumCostNoRead() {
        // VACUUM would list the folder with ten thousand tasks.
        TestSpark.session().conf().set("spark.sql.sources.parallelPartitionDiscovery.parallelism", 1);
        Copy copy = Copy.of(Kind.POSTGRES, folder, 100)
                .spec("sink: {properties: {delta.deletedFileRetentionDuration: interval 0 seconds}}");
        copy.loads(100, 0, 0);
        copy.update("new", "id <= 2").loads(0, 2, 0);
        copy.onSink("VACUUM {sink}");
        copy.assertEqual();
        copy.onSink("OPTIMIZE {sink}");
        copy.onSink("VACUUM {sink}");
        assertThat(copy.snapshot().files()).hasSize(1);

        copy.rests();
        assertThat(copy.update("newer", "id IN (2, 3)").loads(0, 2, 0).rows().read())
                .isLessThanOrEqualTo(3);
        copy.assertEqualForBothReaders();
    }

    @Test
    void aRunOutlivesTheLogAndTheCopyOfItsState() throws IOException {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 10)
                .spec("sink: {onDelete: delete, properties: {delta.checkpointInterval: '1'}}");
        Path log = copy.lab.sinkFolder().resolve("_delta_log");
        Path state = copy.lab.sinkFolder().resolve("_sluice/state.json");
        copy.loads(10, 0, 0);
        copy.update("new", "id = 1").loads(0, 1, 0);
        Files.writeString(state, "{\"table\": \0\0");
        Files.writeString(state.resolveSibling("runs.jsonl"), "\0\0");
        copy.rests();
        assertThat(copy.lab.cli("status", "--json").exits(0).json("/history/0/status"))
                .containsExactly("unchanged");

        copy.onSink("ALTER TABLE {sink} SET TBLPROPERTIES (note = 'a')");
        expire(log, 2);
        copy.rests();

        copy.onSink("RESTORE TABLE {sink} TO VERSION AS OF 2");
        copy.onSink("DELETE FROM {sink} WHERE id = 5");
        copy.onSink("ALTER TABLE {sink} SET TBLPROPERTIES (note = 'b')");
        expire(log, copy.lab.version());
        copy.loads(1, 0, 0);

        copy.onSink("ALTER TABLE {sink} SET TBLPROPERTIES (note = 'c')");
        expire(log, copy.lab.version());
        Files.delete(state);
        copy.sql("DELETE FROM t WHERE id = 7").loads(0, 0, 1);
        copy.rests();
        copy.assertEqualForBothReaders();
    }

    @Test
    void aSinkThatIsNotThePipelinesOwnStopsTheRun() throws IOException {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 1);
        Path letter =
                Files.writeString(Files.createDirectories(copy.lab.sinkFolder()).resolve("letter.txt"), "Dear");
        assertThat(copy.lab.error()).contains("is not a Delta table, and is not empty: there is letter.txt");

        Files.delete(letter);
        copy.loads(1, 0, 0);
        assertThat(copy.spec("name: other", "sink: {path: lake/t}").lab.error())
                .contains("belongs to the pipeline 't'", "--adopt");

        MoreFiles.deleteRecursively(copy.lab.sinkFolder(), RecursiveDeleteOption.ALLOW_INSECURE);
        TestSpark.session()
                .range(1)
                .write()
                .format("delta")
                .save(copy.lab.sinkFolder().toString());
        assertThat(copy.spec().lab.error("--full-refresh")).contains("Sluice did not make the table", "--adopt");
    }

    @Test
    void whatDeltasWriterLeavesOfAFirstRunThatNeverCommittedIsNoStranger() throws IOException {
        Copy copy =
                Copy.of(Kind.POSTGRES, folder, 3).spec("sink: {properties: {delta.dataSkippingNumIndexedCols: '2'}}");
        copy.loads(3, 0, 0);
        MoreFiles.deleteDirectoryContents(
                copy.lab.sinkFolder().resolve("_delta_log"), RecursiveDeleteOption.ALLOW_INSECURE);
        Files.delete(copy.lab.sinkFolder().resolve("_sluice/state.json"));
        DeltaLog.clearCache();

        copy.loads(3, 0, 0);
        copy.assertEqual();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoRunsAtOnceOneCommitsEvenWithoutTheLock(boolean isFirstRun) throws IOException {
        Copy slow = Copy.of(Kind.POSTGRES, folder.resolve("slow"), 5).spec("sink: {mode: append}");
        Copy quick = new Copy(Kind.POSTGRES, slow.db, folder.resolve("quick")).spec("sink: {mode: append}");
        Files.createSymbolicLink(folder.resolve("quick/lake"), Files.createDirectory(folder.resolve("slow/lake")));
        if (!isFirstRun) {
            slow.loads(5, 0, 0);
            slow.sql("INSERT INTO t VALUES (6, 'new', {now})");
        }

        RunReport lost = slow.runInterruptedBy(() -> {
            assertThat(slow.lab.run().reason()).contains("under way");
            assertThat(quick.lab.run().reason()).contains("under way");
            // An object store has no lock.
            Storage.io(() -> Files.delete(slow.lab.sinkFolder().resolve("_sluice/lock")));
            assertThat(quick.lab.run().status()).isEqualTo(RunReport.Status.LOADED);
        });

        assertThat(lost.reason()).as(lost.error()).contains("committed first");
        slow.rests();
        slow.assertEqual();
    }

    @Test
    void aRunThatAnotherWriterOvertakesCommitsNothing() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 10).spec("split: {numPartitions: 2}");
        copy.loads(10, 0, 0);
        copy.update("new", "id = 1");

        assertThat(copy.runInterruptedBy(() -> copy.onSink("OPTIMIZE {sink}")).error())
                .contains("Another writer changed", "nothing was committed");

        copy.loads(0, 1, 0);
        copy.assertEqual();
    }

    /** Removes the log's files below a version that has a checkpoint, as Delta does once they are old. */
    private static void expire(Path log, long firstKept) throws IOException {
        try (Stream<Path> files = Files.list(log)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.matches("\\d{20}\\..*") && Long.parseLong(name.substring(0, 20)) < firstKept) {
                    Files.delete(file);
                }
            }
        }
        DeltaLog.clearCache();
    }
}
