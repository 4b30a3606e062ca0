package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Kind;
import java.nio.file.Path;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatermarksTest {
    @TempDir
    Path folder;

    @OnBothServers
    void aTieArrivesOnceWhateverTheZoneOfTheJvm(Kind kind) {
        String stamp = "'2026-03-29 01:30:00.123456'";
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v varchar(9), ts {instant}")
                .specBy("{column: ts, lookback: 0s}")
                .sql("INSERT INTO t VALUES (1, 'a', " + stamp + ")");
        assertThat(copy.loads(1, 0, 0).watermark()).isEqualTo("2026-03-29 01:30:00.123456");
        copy.sql("INSERT INTO t VALUES (2, 'b', " + stamp + "), (3, 'c', '2026-03-29 01:30:00.123457')");

        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Honolulu"));
        try {
            copy.loads(2, 0, 0);
        } finally {
            TimeZone.setDefault(zone);
        }

        copy.rests();
        assertThat(copy.lab.rows("id", "ts"))
                .containsExactly("1|1774747800123456", "2|1774747800123456", "3|1774747800123457");
    }

    @OnBothServers
    void aTieOnADateIsAppendedOnce(Kind kind) {
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v varchar(9), ts date")
                .spec("sink: {mode: append}")
                .sql("INSERT INTO t VALUES (1, 'a', '1931-05-05'), (2, 'b', '2026-02-01')");
        copy.loads(2, 0, 0);
        copy.sql("INSERT INTO t VALUES (3, 'c', '2026-02-01')");
        assertThat(copy.loads(1, 0, 0).watermark()).isEqualTo("2026-02-01");
        copy.rests();
        copy.assertEqual();
    }

    @OnBothServers
    void localTimesArriveFromBefore1970AndAsTheClocksGoBack(Kind kind) {
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v varchar(9), ts {local}")
                .spec()
                .sql("INSERT INTO t VALUES (1, 'a', '1066-10-14 09:00:00'), (2, 'b', '1969-12-31 23:59:59.5')");
        copy.loads(2, 0, 0);
        copy.sql("INSERT INTO t VALUES (3, 'c', '2025-10-26 02:50:00')").loads(1, 0, 0);
        copy.sql("INSERT INTO t VALUES (4, 'd', '2025-10-26 02:10:00')").loads(1, 0, 0);
        copy.assertEqual();
    }

    @Test
    void aLocalTimeFromAZoneAheadHidesNoneFromAZoneBehind() {
        Copy copy = new Copy(Kind.POSTGRES, folder, "id int PRIMARY KEY, v text, ts timestamp")
                .spec()
                .sql("INSERT INTO t VALUES (1, 'Auckland', " + Copy.hoursAgo(-13) + ")");
        copy.loads(1, 0, 0);
        copy.sql("INSERT INTO t VALUES (2, 'Honolulu', " + Copy.hoursAgo(10) + ")")
                .loads(1, 0, 0);
    }

    @OnBothServers
    void nullAndFutureStampsHideNothing(Kind kind) {
        String farthest = kind == Kind.POSTGRES ? "infinity" : "9999-12-31";
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v varchar(9), ts {local}")
                .spec()
                .sql(
                        "INSERT INTO t VALUES (1, 'a', '2020-01-01'), (2, 'b', '2021-01-01'), (3, 'c', '2204-01-01'), (4, 'd', '"
                                + farthest + "'), (5, 'e', NULL)");
        assertThat(copy.loads(5, 0, 0).watermark()).startsWith("2021-01-01");
        copy.rests();

        copy.sql(
                "INSERT INTO t VALUES (6, 'ordinary', '2022-01-01'), (7, 'new', NULL)",
                "UPDATE t SET v = 'lost', ts = NULL WHERE id = 1",
                "UPDATE t SET v = 'again' WHERE id IN (3, 5)");

        copy.loads(2, 3, 0);
        copy.rests();
        copy.assertEqualForBothReaders();
    }

    @OnBothServers
    void idsBelowOneArriveAndSoDoesASourceThatStartsAgain(Kind kind) {
        Copy copy = new Copy(kind, folder, "id bigint PRIMARY KEY, v varchar(9)").specBy("{column: id}");
        copy.loads(0, 0, 0);
        copy.rests();
        copy.sql("INSERT INTO t VALUES (-9223372036854775808, 'least'), (-5, 'a')")
                .loads(2, 0, 0);
        copy.sql("INSERT INTO t SELECT n - 1, 'b' FROM " + kind.series(1_500)).loads(1_500, 0, 0);
        copy.assertEqual();
        copy.sql("TRUNCATE TABLE t", "INSERT INTO t VALUES (-7, 'anew')").loads(1, 0, 0);
    }

    @OnBothServers
    void aStrayIdHidesNoneThatFollow(Kind kind) {
        Copy copy = new Copy(kind, folder, "id bigint PRIMARY KEY, v varchar(9)")
                .specBy("{column: id}")
                .sql(
                        "INSERT INTO t SELECT n, 'a' FROM " + kind.series(2_000),
                        "INSERT INTO t VALUES (999999, 'typed')");
        assertThat(copy.loads(2_001, 0, 0).watermark()).isEqualTo("999999");
        copy.rests();
        copy.sql("INSERT INTO t VALUES (2001, 'next'), (50000, 'typed')").loads(2, 0, 0);
        copy.sql("INSERT INTO t VALUES (2002, 'next')").loads(1, 0, 0);
        copy.rests();
        copy.assertEqual();
    }

    @OnBothServers
    void idsThatHaveReallyJumpedAreFollowed(Kind kind) {
        Copy copy = new Copy(kind, folder, "id bigint PRIMARY KEY, v varchar(9)")
                .specBy("{column: id}")
                .sql("INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (1000000, 'jumped')");
        copy.loads(4, 0, 0);
        copy.sql("INSERT INTO t SELECT 1000000 + n, 'd' FROM " + kind.series(1_000))
                .loads(1_000, 0, 0);
        copy.sql("INSERT INTO t VALUES (1001001, 'next')");
        assertThat(copy.loads(1, 0, 0).rows().read()).isOne();
        copy.assertEqual();
    }

    @Test
    void aGreatestVersionThatJumpsCausesNoWholeRead() {
        Copy copy = new Copy(Kind.POSTGRES, folder, "id int PRIMARY KEY, version bigint")
                .specBy("{column: version}")
                .sql("INSERT INTO t SELECT n, n FROM " + Kind.POSTGRES.series(50));
        copy.loads(50, 0, 0);
        copy.sql("UPDATE t SET version = 70000 WHERE id = 50");
        assertThat(copy.loads(0, 1, 0).rows().read()).isOne();
        copy.rests();
    }

    @OnBothServers
    void aListMeansTheFirstColumnThatIsNotNull(Kind kind) {
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v varchar(9), ts {instant}, made date")
                .specBy("{column: [ts, made]}")
                .sql(
                        "INSERT INTO t VALUES (1, 'a', NULL, '2020-01-01'), (2, 'b', '2021-01-01 12:00:00', '2030-01-01'), (3, 'c', NULL, '2020-01-01')");
        assertThat(copy.loads(3, 0, 0).watermark()).startsWith("2021-01-01 12:00");
        copy.update("new", "id = 1")
                .sql("INSERT INTO t VALUES (4, 'same day', NULL, '2021-01-01'), (5, 'neither', NULL, NULL)");
        assertThat(copy.loads(2, 1, 0).rows().read()).isEqualTo(4);
        copy.rests();
        copy.assertEqual();
    }

    @Test
    void initialValueLeavesOlderRowsOutAndALongerLookbackReachesFurther() {
        Copy copy = new Copy(Kind.POSTGRES, folder, "id int PRIMARY KEY, v text")
                .specBy("{column: id, initialValue: 10}")
                .sql("INSERT INTO t VALUES (9, 'a'), (10, 'b'), (100, 'c')");
        copy.loads(2, 0, 0);
        copy.sql("INSERT INTO t VALUES (50, 'far'), (95, 'near')");
        copy.specBy("{column: id, initialValue: 10, lookback: 5}").loads(1, 0, 0);
        assertThat(copy.lab.rows("id")).containsExactly("10", "100", "95");
    }

    @OnBothServers
    void aMillionRowsWithOneOldStampAreNotReadAgain(Kind kind) {
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v varchar(9), ts {instant}")
                .spec()
                .sql("INSERT INTO t SELECT n, 'a', '2020-01-01' FROM " + kind.series(1_000_000));
        copy.loads(1_000_000, 0, 0);
        copy.rests();
        copy.sql("INSERT INTO t VALUES (0, 'new', {now})");
        assertThat(copy.loads(1, 0, 0).rows().read()).isOne();
    }

    @Test
    void aWatermarkThatCannotWorkIsRefused() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 1);
        assertThat(copy.specBy("{column: v}").lab.error()).contains("t.yaml:2:", "must be a time, date or number");
        assertThat(copy.specBy("{column: [ts, id]}").lab.error()).contains("must all be numbers, or all be dates");
        assertThat(copy.specBy("{column: id, lookback: 1h}").lab.error()).contains("must be a plain number");
        assertThat(copy.specBy("{column: ts, lookback: 5}").lab.error()).contains("needs a unit");
        assertThat(copy.specBy("{column: ts, initialValue: soon}").lab.error()).contains("t.yaml:2:", "soon");
    }
}
