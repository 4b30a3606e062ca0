package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.PlanReport;
import dev.sluice.report.RunReport;
import dev.sluice.storage.Json;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlanCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void showsWhatTheRunThenDoes(Kind kind) {
        TestDatabase db = kind.newDatabase();
        db.execute(
                "CREATE TABLE t (id int PRIMARY KEY, n int, email varchar(20), wide decimal(65,30), ts "
                        + kind.instantType + ")",
                "INSERT INTO t SELECT n, n, 'a', 1, '2020-01-01' FROM " + kind.series(1200));
        Lab lab = new Lab(db, folder)
                .spec(
                        "source: {table: t, where: id > 300, maxConnections: 3}",
                        "watermark: {column: ts}",
                        "split: {strategy: range, column: n, numPartitions: 3}",
                        "transform: {mask: {email: hash}, rename: {email: who}, add: {twice: n * 2}}",
                        "sink: {mode: scd2}");

        PlanReport plan = plan(lab);
        assertThat(plan)
                .extracting(
                        PlanReport::action,
                        PlanReport::mode,
                        PlanReport::key,
                        PlanReport::strategy,
                        PlanReport::estimatedRows,
                        PlanReport::connections)
                .containsExactly("load", "scd2", List.of("id"), "range", 900L, 3);
        assertThat(plan.splits())
                .hasSize(3)
                .allSatisfy(split -> assertThat(db.query(split.sql())).hasSize((int) split.estimatedRows()));
        assertThat(plan.promises())
                .extracting(PlanReport.Promise::holds)
                .containsExactly(true, db.isPostgres(), true, true, true);
        assertThat(lab.cli("plan").exits(0).out())
                .contains(
                        "t: would load",
                        "Splits: 3 by range, about 900 rows",
                        plan.why(),
                        plan.splits().get(2).sql().lines().findFirst().orElseThrow(),
                        "renamed from email; masked: hash",
                        "added: n * 2",
                        "_valid_from",
                        "add customSchema: {wide: ",
                        "The split column 'n' has no index",
                        "The watermark 'ts' has no index")
                .doesNotContain(db.password());
        assertThat(folder.resolve("lake")).doesNotExist();

        assertThat(lab.run().splits())
                .extracting(RunReport.SplitTiming::rows)
                .isEqualTo(plan.splits().stream()
                        .map(PlanReport.PlannedSplit::estimatedRows)
                        .toList());
        assertThat(plan(lab).action()).isEqualTo("unchanged");
        assertThat(plan(lab, "--full-refresh").estimatedRows()).isEqualTo(900);

        db.execute("ALTER TABLE t ADD tier int DEFAULT 3");
        assertThat(plan(lab).schemaChanges()).containsExactly("'tier' is added as int");
        assertThat(lab.version()).isZero();
    }

    @Test
    void saysWhereOnlyTheLookbackProtectsAndSamplesALargeTable() {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        db.execute(
                "CREATE TABLE t AS SELECT n AS id FROM generate_series(1, 240000) n",
                "ALTER TABLE t ADD PRIMARY KEY (id)",
                "ANALYZE t");
        Lab lab = new Lab(db, folder).spec("source: {table: t}", "watermark: {column: id, lateCommits: lookback}");

        assertThat(plan(lab).splits()).hasSizeGreaterThan(1).allMatch(split -> split.estimatedRows() > 10_000);
        assertThat(lab.cli("plan").exits(0).out())
                .contains("NO   No change is skipped: only the lookback")
                .doesNotContain("Warnings");
    }

    private static PlanReport plan(Lab lab, String... flags) {
        return Json.read(
                lab.cli(
                                "plan",
                                Stream.concat(Stream.of("--json"), Stream.of(flags))
                                        .toArray(String[]::new))
                        .exits(0)
                        .json()
                        .get(0),
                PlanReport.class);
    }
}
