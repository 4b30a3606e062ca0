package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Kind;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaChangesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"POSTGRES, merge", "MARIADB, merge", "POSTGRES, append"})
    void oldRowsGetTheValuesOfANewColumn(Kind kind, String mode) {
        Copy copy = Copy.of(kind, folder, 5).update("recent", "id = 5").spec("sink: {mode: " + mode + "}");
        copy.loads(5, 0, 0);
        copy.sql("ALTER TABLE t ADD tier int DEFAULT 3", "UPDATE t SET tier = NULL WHERE id = 1");

        assertThat(copy.loads(0, 4, 0).warnings()).contains("The column 'tier' is added as int.");

        copy.rests();
        copy.lab.assertEqualsSource("t", "id", "v", "tier");
        copy.assertSparkAgrees("id", "v", "tier");
    }

    @Test
    void aLostColumnStaysAndIsFilledAnewWhenItIsBack() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3).update("recent", "id = 3");
        copy.loads(3, 0, 0);
        copy.sql("ALTER TABLE t DROP v", "INSERT INTO t VALUES (4, {now})");
        assertThat(copy.loads(1, 0, 0).warnings())
                .anyMatch(warning -> warning.contains("'v' is gone from the source; it stays"));
        assertThat(copy.lab.rows("id", "v")).containsExactly("1|v1", "2|v2", "3|recent", "4|null");
        copy.rests();

        copy.sql("ALTER TABLE t ADD v text", "UPDATE t SET v = 'back' WHERE id = 1")
                .loads(0, 3, 0);
        copy.rests();
        copy.assertEqual();
    }

    @OnBothServers
    void aWiderTypeWidensTheSinkAndAnyOtherStopsTheRun(Kind kind) {
        String alter = kind == Kind.POSTGRES ? "ALTER TABLE t ALTER %s TYPE %s" : "ALTER TABLE t MODIFY %s %s";
        Copy copy = new Copy(kind, folder, "id int PRIMARY KEY, v int, price decimal(8,2), ts {instant}")
                .spec()
                .sql(
                        "INSERT INTO t VALUES (1, 1, 999999.99, '2020-01-01'), (2, 2, 2, '2021-01-01'), (3, 3, 3, '2021-01-01')");
        copy.loads(3, 0, 0);
        copy.sql(
                        alter.formatted("price", "decimal(10,4)"),
                        alter.formatted("id", "bigint"),
                        "UPDATE t SET price = 0.0001, ts = {now} WHERE id = 2",
                        "INSERT INTO t VALUES (5000000000, 5, 5, {now})")
                .loads(1, 1, 0);
        assertThat(copy.lab.sink().schema().simpleString()).contains("id:bigint", "price:decimal(10,4)");
        copy.lab.assertEqualsSource("t", "id", "v", "price");
        copy.assertSparkAgrees("id", "v", "price");

        copy.sql(alter.formatted("v", "varchar(9)")).update("007", "id = 1");
        assertThat(copy.lab.error()).contains("'v' is int in the sink, but now arrives as string", "--full-refresh");
        copy.loads(4, 0, 4, "--full-refresh");
        assertThat(copy.lab.rows("v")).contains("007");

        copy.sql(alter.formatted("price", "decimal(10,2)"));
        assertThat(copy.lab.error()).contains("'price' is decimal(10,4) in the sink, but now arrives as decimal(10,2)");
    }

    @Test
    void onSchemaChangeFailNamesTheChange() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 1).spec("sink: {onSchemaChange: fail}");
        copy.loads(1, 0, 0);
        assertThat(copy.sql("ALTER TABLE t ADD tier int").lab.error())
                .contains("sink.onSchemaChange is 'fail'", "'tier' is added");
        copy.loads(1, 0, 1, "--full-refresh");
        copy.rests();
    }

    @Test
    void aColumnThatABackfillMeetsFirstIsFilledByTheNextRun() {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 3)
                .sql("UPDATE t SET ts = '2020-01-01' WHERE id = 1", "UPDATE t SET ts = '2021-01-01' WHERE id = 2");
        copy.loads(3, 0, 0);
        copy.sql("ALTER TABLE t ADD tier int DEFAULT 3").loads(0, 1, 0, "--to", "2020-06-01");
        copy.loads(0, 2, 0);
        copy.lab.assertEqualsSource("t", "id", "tier");
    }
}
