package dev.sluice.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.RunReport;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FirstRunsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Kind.class)
    void loadsThenFindsNothingThenMerges(Kind kind) {
        TestDatabase db = kind.newDatabase();
        db.execute(
                "CREATE TABLE t (id bigint PRIMARY KEY, v varchar(20), ts " + kind.instantType + ")",
                "INSERT INTO t SELECT n, concat('v', n), '2020-01-01' FROM " + kind.series(1000));
        Lab lab =
                new Lab(db, folder).spec("source: {table: t}", "watermark: {column: ts}", "split: {numPartitions: 3}");

        assertThat(lab.run().splits()).hasSize(3);
        assertThat(lab.run().status()).isEqualTo(RunReport.Status.UNCHANGED);
        assertThat(lab.version()).isZero();

        db.execute(
                "UPDATE t SET v = 'new', ts = " + kind.now + " WHERE id <= 10",
                "INSERT INTO t VALUES (0, NULL, " + kind.now + ")");
        RunReport merge = lab.run();
        assertThat(merge.rows().inserted()).isEqualTo(1);
        assertThat(merge.rows().updated()).isEqualTo(10);
        lab.assertEqualsSource("t", "id", "v");
        assertThat(lab.sink().filter("v = 'new'").count()).isEqualTo(10);
        assertThat(lab.sink().count()).isEqualTo(1001);
    }
}
