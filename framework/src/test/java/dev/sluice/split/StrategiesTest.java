package dev.sluice.split;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.Cli;
import dev.sluice.report.RunReport;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(names = {"POSTGRES", "MARIADB"})
class StrategiesTest {
    private static final int MANY = 120_000;
    private final Kind kind;
    private final TestDatabase db;
    private int labs;

    @TempDir
    Path folder;

    StrategiesTest(Kind kind) {
        this.kind = kind;
        this.db = kind.newDatabase();
    }

    private Lab lab(String... spec) {
        return new Lab(db, folder.resolve("lab" + labs++)).spec(spec);
    }

    private RunReport loadsEveryRow(String split) {
        Lab lab = lab("source: {table: t}", "split: {" + split + "}");
        RunReport run = lab.run();
        lab.assertEqualsSource("t", "id");
        return run;
    }

    @ParameterizedTest
    @ValueSource(strings = {"VALUES (1, 10), (2, NULL), (3, 90)", "VALUES (1, NULL), (2, NULL)", "SELECT * FROM t"})
    void nullsAndEmptyTables(String rows) {
        db.execute("CREATE TABLE t (id int PRIMARY KEY, k int)", "INSERT INTO t " + rows);
        for (String strategy : List.of("auto", "range", "quantile", "hash")) {
            loadsEveryRow("strategy: " + strategy + ", column: k, numPartitions: 3");
        }
        loadsEveryRow("strategy: predicates, predicates: [k < 50, k >= 50 OR k IS NULL]");
        if (kind == Kind.POSTGRES) {
            loadsEveryRow("strategy: ctid, numPartitions: 3");
        }
        Lab single = lab("source: {table: t}", "split: {strategy: single}");
        assertThat(single.run().splits()).hasSize(1);
        assertThat(single.sink().schema().simpleString()).isEqualTo("struct<id:int,k:int>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(-9223372036854775808), (-5), (0), (9223372036854775807)", "(1), (2), (3)"})
    void extremeAndFewKeys(String rows) {
        db.execute("CREATE TABLE t (id bigint PRIMARY KEY)", "INSERT INTO t VALUES " + rows);
        for (String strategy : List.of("auto", "range", "hash")) {
            loadsEveryRow("strategy: " + strategy + ", numPartitions: 16");
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 10000, 4000, 5000", "2000, 4000, 0, 10000"})
    void wrongBoundsLoseNothingAndAreCalledSkewed(int first, int last, int lower, int upper) {
        db.execute(
                "CREATE TABLE t (id bigint PRIMARY KEY)",
                "INSERT INTO t SELECT n - 1 + " + first + " FROM " + kind.series(last - first + 1));
        String split = "strategy: range, lowerBound: %s, upperBound: %s, numPartitions: 4".formatted(lower, upper);

        Cli plan = lab("source: {table: t}", "split: {" + split + "}").cli("plan", "--json");
        assertThat(plan.exits(0).json("/warnings/0").get(0)).contains("skewed", "quantile");
        assertThat(loadsEveryRow(split).warnings()).anyMatch(warning -> warning.contains("skewed"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sparse", "clustered", "text", "uuid", "two columns"})
    void autoMakesEvenSplits(String shape) {
        String caseBlind = kind == Kind.POSTGRES ? "varchar(40) COLLATE \"en-x-icu\"" : "varchar(40)";
        String uuid =
                "concat(left(md5(concat(n)), 12), '4', substr(md5(concat(n)), 14, 3), '8', right(md5(concat(n)), 15))";
        List<String> key = switch (shape) {
            case "sparse" -> List.of("bigint", "CASE WHEN n % 50 = 0 THEN n + 1000000000000 ELSE n END");
            case "clustered" -> List.of("bigint", "n + floor(n / 9000) * floor(n / 9000) * 20000");
            case "text" -> List.of(caseBlind, "concat(substr('aBcD', CAST(n % 4 AS integer) + 1, 1), n)");
            case "uuid" -> List.of("uuid", "CAST(" + uuid + " AS uuid)");
            default -> List.of("int", "CASE WHEN n % 10 = 0 THEN n ELSE 7 END");
        };
        db.execute(
                "CREATE TABLE t (k %s, id bigint, PRIMARY KEY (%s))"
                        .formatted(key.get(0), shape.equals("two columns") ? "k, id" : "k"),
                "INSERT INTO t SELECT %s, n FROM %s ORDER BY 1".formatted(key.get(1), kind.series(MANY)),
                kind.analyze("t"));

        Lab lab = lab("source: {table: t}");
        RunReport run = lab.run();
        assertEven(run.splits().stream().map(RunReport.SplitTiming::rows).toList(), 4);
        assertThat(run.warnings()).isEmpty();
        lab.assertEqualsSource("t", "id");

        JsonNode plan = lab("source: {table: t}", "split: {numPartitions: 16}")
                .cli("plan", "--json")
                .exits(0)
                .json()
                .get(0);
        assertThat(plan.path("strategy").asText()).isEqualTo("quantile");
        assertEven(
                plan.path("splits").findValuesAsText("sql").stream()
                        .map(sql ->
                                Long.parseLong(db.value("SELECT count(*) " + sql.substring(sql.lastIndexOf("FROM")))))
                        .toList(),
                16);
    }

    private static void assertEven(List<Long> rows, int splits) {
        assertThat(rows).hasSize(splits).allMatch(count -> count <= 1.3 * MANY / splits);
        assertThat(rows.stream().mapToLong(Long::longValue).sum()).isEqualTo(MANY);
    }

    @Test
    void autoSaysWhyAndNeverScansForEachSplit() {
        db.execute(
                "CREATE TABLE small (id int PRIMARY KEY)",
                "CREATE TABLE dense (id bigint PRIMARY KEY)",
                "INSERT INTO dense SELECT n FROM " + kind.series(MANY),
                "CREATE TABLE t AS SELECT id FROM dense",
                kind.analyze("dense"),
                kind.analyze("t"));

        assertThat(choice("table: small")).startsWith("single").contains("too few");
        assertThat(choice("table: dense")).startsWith("range").contains("evenly spread");
        assertThat(choice("table: t"))
                .startsWith(kind == Kind.POSTGRES ? "ctid" : "single")
                .contains("no indexed key");
        assertThat(choice("query: SELECT id FROM t")).startsWith("single");
        assertThat(loadsEveryRow("column: id").warnings())
                .singleElement()
                .asString()
                .contains("'id' has no index");
        loadsEveryRow("strategy: auto");
    }

    private String choice(String source) {
        JsonNode plan = lab("source: {" + source + "}")
                .cli("plan", "--json")
                .exits(0)
                .json()
                .get(0);
        return plan.path("strategy").asText() + ": " + plan.path("why").asText();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM t WHERE id < 3 OR id > 8",
                "WITH ends AS (SELECT id FROM t WHERE id NOT BETWEEN 3 AND 8) SELECT * FROM ends",
                "SELECT id FROM t WHERE id < 3 OR id > 8; ",
                "SELECT id FROM t WHERE id < 3 OR id > 8 -- both ends",
                "SELECT id FROM t WHERE id < 3 OR id > 8; -- both ends"
            })
    void aQueryGivesItsOwnRows(String query) {
        db.execute("CREATE TABLE t (id bigint PRIMARY KEY)", "INSERT INTO t SELECT n FROM " + kind.series(10));
        Lab lab = lab("source: {query: \"" + query + "\"}", "split: {column: id, numPartitions: 3}");
        assertThat(lab.run().splits()).hasSize(3);
        assertThat(lab.rows("id")).containsExactlyInAnyOrder("1", "2", "9", "10");
    }

    @Test
    void aSplitThatCannotWorkIsRefused() {
        db.execute("CREATE TABLE t (k int, word varchar(9))", "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (NULL, 'c')");

        assertThat(refusal("strategy: predicates, predicates: [k < 2, k >= 2]")).contains("t.yaml:2:", "gap: 1 rows");
        assertThat(refusal("strategy: predicates, predicates: [k <= 2, k >= 2 OR k IS NULL]"))
                .contains("overlap: 1 rows");
        assertThat(refusal("strategy: range, column: word")).contains("t.yaml:2:", "'word'", "'quantile'");
        assertThat(refusal("strategy: range, column: wrod")).contains("t.yaml:2:", "'word'");
        assertThat(refusal("strategy: hash")).contains("Set split.column");
        assertThat(refusal("strategy: range, column: k, lowerBound: 9, upperBound: 1"))
                .contains("Swap them");
        assertThat(refusal("strategy: range, column: k, lowerBound: soon, upperBound: 1"))
                .contains("is not a number");
    }

    private String refusal(String split) {
        return lab("source: {table: t}", "split: {" + split + "}").error();
    }
}
