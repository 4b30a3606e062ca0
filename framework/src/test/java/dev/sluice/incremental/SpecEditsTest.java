package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Cli;
import dev.sluice.testing.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edited specs, and the flags of {@code run}. */
class SpecEditsTest {
    private static final String SPEC = """
source: {table: t, where: id > 0}
watermark: {column: ts}
customSchema: {}
transform: {mask: {v: hash}}
sink: {mode: merge}""";

    @TempDir
    Path folder;

    @Test
    void anEditThatChangesOldRowsIsNamed() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3)
                .sql("ALTER TABLE t ADD spare int", "CREATE TABLE u (LIKE t INCLUDING ALL)");
        copy.lab.spec(SPEC).run();

        List.of(
                        List.of("table: t", "table: u", "source"),
                        List.of("id > 0", "id > 1", "filter (source.where)"),
                        List.of("table: t", "table: t, exclude: spare", "columns"),
                        List.of("mode: merge", "primaryKey: [id, ts]", "key"),
                        List.of("column: ts", "column: id", "watermark"),
                        List.of("column: ts", "column: ts, initialValue: 2020-01-01", "watermark"),
                        List.of("customSchema: {}", "customSchema: {spare: bigint}", "types (customSchema)"),
                        List.of("{v: hash}", "{v: hash, spare: redact}", "transform"),
                        List.of("{v: hash}", "{v: hash}, rename: {spare: other}", "transform"),
                        List.of("{v: hash}", "{v: hash}, add: {twice: id * 2}", "transform"),
                        List.of("mode: merge", "mode: scd2", "sink.mode"))
                .forEach(edit -> assertThat(copy.lab
                                .spec(SPEC.replace(edit.get(0), edit.get(1)))
                                .error())
                        .contains(
                                "changed since the last run in its " + edit.get(2) + ", so",
                                "--full-refresh",
                                "--accept-change"));
        Map<String, String> env = Map.of("PASSWORD", copy.db.password(), "MASK_KEY", "another-mask-key");
        assertThat(Cli.run(env, "run", copy.lab.spec(SPEC).specFile()).exits(1).err())
                .contains("in its mask key");

        copy.lab.spec(
                SPEC.replace("id > 0", "id  >   0").replace("column: ts", "column: TS, lookback: 2h"),
                "split: {numPartitions: 2}",
                "description: harmless");
        copy.changesNothing();
    }

    @Test
    void acceptChangeKeepsOldRowsAndFullRefreshReplacesThem() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3).update("recent", "id = 3");
        copy.loads(3, 0, 0);
        copy.lab.spec("source: {table: t, where: id > 1}", "watermark: {column: ts}");
        copy.loads(0, 0, 0, "--accept-change");
        copy.rests();
        assertThat(copy.lab.rows("id")).containsExactly("1", "2", "3");

        copy.lab.spec("source: {table: t, where: id > 1}", "watermark: {column: ts}", "transform: {rename: {v: w}}");
        copy.loads(2, 0, 3, "--full-refresh");
        copy.rests();
        assertThat(Copy.text(copy.lab.sink().drop("ts"), "*")).containsExactly("2|v2", "3|recent");
    }

    @Test
    void anOverwriteFollowsAnEditAndAppendANewPrimaryKey() {
        Copy copy = new Copy(Kind.POSTGRES, folder, "id int, v text, ts timestamptz")
                .sql("INSERT INTO t VALUES (1, 'a', now()), (2, 'b', now())");
        copy.spec("sink: {mode: append}").loads(2, 0, 0);
        copy.sql("ALTER TABLE t ADD PRIMARY KEY (id)").rests();

        copy.lab.spec("source: {table: t, where: id > 1, columns: v}");
        copy.loads(1, 0, 2);
        assertThat(copy.snapshot().layout().schema().fieldNames()).containsExactly("v");
    }

    @OnBothServers
    void aBackfillReadsAHalfOpenRangeAndKeepsTheWatermark(Kind kind) {
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v varchar(9), ts {instant}")
                .spec("sink: {onDelete: delete}")
                .sql(
                        "INSERT INTO t VALUES (1, 'a', '2020-01-01'), (2, 'a', '2020-02-01'), (3, 'a', '2020-03-01'), (4, 'a', '2020-04-01'), (5, 'a', '2021-01-01')");
        String watermark = copy.loads(5, 0, 0).watermark();
        copy.sql("UPDATE t SET v = 'b'", "DELETE FROM t WHERE id = 1", "INSERT INTO t VALUES (6, 'b', '2022-01-01')");

        assertThat(copy.loads(0, 2, 0, "--from", "2020-02-01", "--to", "2020-04-01")
                        .watermark())
                .isEqualTo(watermark);

        assertThat(copy.lab.rows("id", "v")).containsExactly("1|a", "2|b", "3|b", "4|a", "5|a");
        assertThat(copy.loads(1, 1, 1).rows().read()).isEqualTo(2);
    }

    @Test
    void aRangeThatCannotBeReadIsRefused() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 1);
        assertThat(copy.lab.error("--from", "yesterday")).contains("--from must be a value of this watermark");
        assertThat(copy.lab.error("--from", "2021-01-01", "--to", "2020-01-01"))
                .contains("--from must be less than --to");
        assertThat(copy.lab.spec("source: {table: t}").error("--to", "5")).contains("need a watermark");
    }
}
