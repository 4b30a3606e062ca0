package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Kind;
import dev.sluice.testing.TestSpark;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code partitionBy}, {@code clusterBy} and {@code properties}, as plain delta-spark sees them. */
class LayoutTest {
    private static final String FEED = "properties: {delta.enableChangeDataFeed: 'true'}";

    @TempDir
    Path folder;

    @Test
    void rowsMoveBetweenPartitions() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 12)
                .sql("UPDATE t SET v = (ARRAY['a/b=c', 'ü %20', NULL])[id % 3 + 1]")
                .spec("transform: {add: {day: to_date(ts)}}", "sink: {partitionBy: [v, day], onDelete: delete}");
        copy.loads(12, 0, 0);
        copy.update("a/b=c", "id IN (1, 2)").sql("DELETE FROM t WHERE id = 3").loads(0, 2, 1);

        assertThat(detail(copy, "array_join(partitionColumns, ',')")).isEqualTo("v,day");
        assertThat(copy.lab
                        .sink()
                        .filter("v = 'a/b=c' AND day = to_date(to_utc_timestamp(ts, current_timezone()))")
                        .count())
                .isEqualTo(5);
        copy.assertEqualForBothReaders();

        assertThat(copy.update("", "id = 4").lab.error())
                .contains("The partition column 'v' is empty text in the row with id=4");
    }

    @Test
    void partitionValuesOfEveryTypeSurviveAMerge() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3)
                .spec("sink: {partitionBy: [zoned, zoneless, amount, ratio, flag]}")
                .sql("""
ALTER TABLE t ADD zoned timestamptz DEFAULT '2026-03-29 01:30:00.000001', ADD zoneless timestamp DEFAULT '2026-03-29 02:30:00.5',
ADD amount numeric(20,10) DEFAULT 0.0000000001, ADD ratio float8 DEFAULT 1e-20, ADD flag bool DEFAULT true""");
        copy.loads(3, 0, 0);
        copy.sql("UPDATE t SET v = 'tie' WHERE id = 1").loads(0, 1, 0);

        assertThat(Copy.text(
                        copy.lab.sink(), "unix_micros(zoned)", "string(zoneless)", "string(amount)", "ratio", "flag"))
                .hasSize(3)
                .containsOnly("1774747800000001|2026-03-29 02:30:00.5|0.0000000001|1.0E-20|true");
    }

    @Test
    void onlyAFullRefreshPartitionsAnew() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 4).spec("sink: {mode: scd2}");
        copy.loads(4, 0, 0);
        copy.update("new", "id = 1").loads(0, 1, 0);
        assertThat(copy.spec("sink: {mode: scd2, partitionBy: _is_current}").lab.error())
                .contains("partitioned by [], and the spec asks for [_is_current]", "--full-refresh");

        copy.loads(0, 0, 0, "--full-refresh");
        copy.update("newer", "id = 1").loads(0, 1, 0);

        assertThat(Copy.text(copy.lab.sink().filter("NOT _is_current"), "v")).containsExactly("new", "v1");
        assertThat(copy.snapshot().files()).allMatch(file -> file.partition().containsKey("_is_current"));
        copy.rests();
    }

    @Test
    void aClusteredTableIsClusteredByMaintain() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 100).spec("sink: {clusterBy: [v, ts]}");
        copy.loads(100, 0, 0);
        copy.update("new", "id = 1").loads(0, 1, 0);
        assertThat(copy.lab.cli("maintain", "--json").exits(0).json("/filesAfter"))
                .containsExactly("1");
        copy.rests();

        copy.update("newer", "id = 2").spec("sink: {clusterBy: id}").loads(0, 1, 0);

        assertThat(detail(copy, "array_join(clusteringColumns, ',')")).isEqualTo("id");
        copy.assertEqualForBothReaders();
        assertThat(copy.spec("sink: {partitionBy: v}").lab.error("--full-refresh"))
                .contains("The table is clustered");
    }

    @Test
    void deletionVectorsAreTheOneFeatureOfAMergeAndCanBeTurnedOff() {
        String protocol =
                "concat_ws(' ', minReaderVersion, minWriterVersion, array_except(tableFeatures, array('appendOnly', 'invariants')))";
        Copy merged = Copy.of(Kind.POSTGRES, folder.resolve("merged"), 10);
        merged.loads(10, 0, 0);
        assertThat(detail(merged, protocol)).isEqualTo("3 7 deletionVectors");

        Copy plain = new Copy(Kind.POSTGRES, merged.db, folder.resolve("plain"))
                .spec("sink: {properties: {delta.enableDeletionVectors: 'false'}}");
        plain.loads(10, 0, 0);
        plain.update("new", "id = 1").loads(0, 1, 0);
        assertThat(plain.snapshot().files()).allMatch(file -> file.deleted() == null);
        assertThat(detail(plain, protocol)).isEqualTo("1 2");
        plain.assertEqual();

        Copy appended = new Copy(Kind.POSTGRES, merged.db, folder.resolve("appended")).spec("sink: {mode: append}");
        appended.loads(10, 0, 0);
        assertThat(detail(appended, protocol)).isEqualTo("1 2");
        appended.sql("ALTER TABLE t ADD \"local time\" timestamp").loads(0, 0, 0);
        assertThat(detail(appended, protocol)).isEqualTo("3 7 columnMapping timestampNtz");
        appended.assertEqualForBothReaders();
    }

    @Test
    void aColumnThatHidesSparksMetadataEndsTheUseOfDeletionVectors() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 10);
        copy.loads(10, 0, 0);
        copy.update("new", "id = 1").loads(0, 1, 0);
        copy.sql("ALTER TABLE t ADD _metadata int").loads(0, 0, 0);
        copy.update("new", "id = 2").loads(0, 1, 0);
        copy.assertEqualForBothReaders();
    }

    @Test
    void aNewPropertyIsCommittedOnceAndObeyed() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3);
        copy.loads(3, 0, 0);
        copy.spec("sink: {properties: {owner.team: data, delta.appendOnly: 'true'}}")
                .loads(0, 0, 0);
        copy.rests();
        assertThat(detail(copy, "properties['owner.team']")).isEqualTo("data");
        assertThat(copy.update("new", "id = 1").lab.error()).contains("The table is delta.appendOnly");
        assertThat(copy.spec("sink: {properties: {delta.appendOnly: 'false', delta.noSuchThing: '1'}}")
                        .lab
                        .error())
                .containsIgnoringCase("delta.noSuchThing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "partitionBy: part, "})
    void theChangeDataFeedHoldsJustTheChanges(String layout) {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 10)
                .sql("ALTER TABLE t ADD part int DEFAULT 1")
                .spec("sink: {" + layout + "onDelete: delete, " + FEED + "}");
        copy.loads(10, 0, 0);
        copy.sql("INSERT INTO t VALUES (11, 'alone', {now})").loads(1, 0, 0);
        copy.update("new", "id = 1")
                .sql("DELETE FROM t WHERE id = 2", "INSERT INTO t VALUES (12, 'beside', {now})")
                .loads(1, 1, 1);
        copy.sql("DELETE FROM t WHERE id BETWEEN 3 AND 6").loads(0, 0, 4);

        assertThat(feed(copy, "_commit_version", "id", "v", "_change_type"))
                .containsExactly(
                        "1|11|alone|insert",
                        "2|12|beside|insert",
                        "2|1|new|update_postimage",
                        "2|1|v1|update_preimage",
                        "2|2|v2|delete",
                        "3|3|v3|delete",
                        "3|4|v4|delete",
                        "3|5|v5|delete",
                        "3|6|v6|delete");
        copy.assertEqualForBothReaders();
        copy.rests();
    }

    @Test
    void theFeedShowsAnEndedVersionAsAnUpdateAndAnOverwriteAsDeletesAndInserts() {
        Copy history = Copy.of(Kind.POSTGRES, folder.resolve("history"), 2).spec("sink: {mode: scd2, " + FEED + "}");
        Copy whole = new Copy(Kind.POSTGRES, history.db, folder.resolve("whole"))
                .spec("sink: {mode: overwrite, " + FEED + "}");
        history.lab.run();
        whole.lab.run();
        history.update("new", "id = 1").lab.run();
        whole.lab.run();

        assertThat(feed(history, "v", "_is_current", "_change_type"))
                .containsExactly("new|true|insert", "v1|false|update_postimage", "v1|true|update_preimage");
        assertThat(feed(whole, "v", "_change_type"))
                .containsExactly("new|insert", "v1|delete", "v2|delete", "v2|insert");
    }

    private static List<String> feed(Copy copy, String... columns) {
        return Copy.text(
                TestSpark.session()
                        .read()
                        .format("delta")
                        .option("readChangeFeed", true)
                        .option("startingVersion", 1)
                        .load(copy.lab.sinkFolder().toString()),
                columns);
    }

    private static String detail(Copy copy, String expression) {
        return Copy.text(copy.onSink("DESCRIBE DETAIL {sink}"), expression).get(0);
    }
}
