package dev.sluice.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesTest {
    @TempDir
    Path folder;

    private final TestDatabase db = Kind.POSTGRES.newDatabase();

    @BeforeEach
    void table() {
        db.execute(
                "CREATE TABLE t (id int PRIMARY KEY, amount int)", "INSERT INTO t VALUES (1, 5), (2, NULL), (3, 500)");
    }

    @Test
    void aFailedRuleCommitsNothingAndAWarningOneDoes() {
        Lab lab = new Lab(db, folder)
                .spec(
                        "source: {table: t}",
                        "watermark: {column: id}",
                        "transform: {rename: {amount: cents}, add: {euros: cents / 100}}",
                        "checks:",
                        "  rowCount: true",
                        "  rules:",
                        "    - {name: positive, expect: cents >= 0}",
                        "    - {name: small, expect: euros < 1, onFail: warn}",
                        "    - {expect: id < 20}");
        assertThat(lab.run().warnings()).containsExactly("The check 'small' (euros < 1) fails for 1 row: id=3.");

        db.execute("INSERT INTO t SELECT n, -1 FROM generate_series(11, 20) n");
        assertThat(lab.error())
                .contains(
                        "'positive' (cents >= 0) fails for 10 rows, among them id=11; id=12",
                        "'id < 20'",
                        "1 row: id=20",
                        "Nothing was committed");
        assertThat(lab.cli("status").exits(0).out()).contains("t failed: The check 'positive'");

        db.execute("UPDATE t SET amount = 1 WHERE amount < 0", "DELETE FROM t WHERE id = 20");
        assertThat(lab.run().rows().inserted()).isEqualTo(9);
    }

    @Test
    void aFailedFirstRunLeavesNoRows() throws IOException {
        Lab lab = new Lab(db, folder);
        assertThat(lab.spec("source: {table: t}", "checks: {rules: [{expect: amount + 1}]}")
                        .error())
                .contains("t.yaml:2:27: The rule 'amount + 1' must be a condition");
        // It is found before the read, and so even if there are no rows.
        assertThat(lab.spec("source: {table: t, where: id < 0}", "checks: {rules: [{expect: amont > 1}]}")
                        .error())
                .contains("t.yaml:2:27: ", "`amont`", "`amount`");
        assertThat(lab.spec("source: {table: t}", "checks: {rules: [{expect: amount IS NOT NULL}]}")
                        .error())
                .contains("id=2");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".parquet"));
        }
    }
}
