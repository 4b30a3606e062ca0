package dev.sluice.spec;

import static dev.sluice.spec.Specs.MINIMAL;
import static dev.sluice.spec.Specs.SHOP;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.type.DeltaType;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecLoaderTest {
    @TempDir
    Path folder;

    private Specs specs;

    @BeforeEach
    void project() {
        specs = new Specs(folder).project(SHOP);
    }

    @Test
    void fillsInTheDefaults() {
        Pipeline pipeline = specs.load(MINIMAL);
        assertThat(pipeline.name()).isEqualTo("orders");
        assertThat(pipeline.sink().path()).isEqualTo(folder.resolve("out").toString());
        assertThat(pipeline.sink().mode().text()).isEqualTo("overwrite");
        assertThat(pipeline.sink().evolvesSchema()).isTrue();
        assertThat(pipeline.split().strategy().text()).isEqualTo("auto");
        assertThat(pipeline.source().maxConnections()).isEqualTo(8);
        assertThat(pipeline.connection().unconstrainedDecimal()).isEqualTo(DeltaType.STRING);
        assertThat(pipeline.connection().password()).isNull();
        assertThat(pipeline.watermark()).isNull();
        assertThat(specs.load(MINIMAL + "watermark: {column: ts}").sink().mode().text())
                .isEqualTo("merge");
    }

    @Test
    void readsEveryKey() {
        Pipeline pipeline = specs.project("""
                connections:
                  shop:
                    url: jdbc:postgresql://replica:5432/shop
                    user: ingest
                    maxConnections: 6
                    window: "22:00-06:00 Europe/Berlin"
                    fetchSize: 500
                    queryTimeout: 1h30m
                    sessionInitStatement: SET work_mem = '64MB'
                    unconstrainedDecimal: decimal(38,10)
                    properties: {sslmode: verify-full, connectTimeout: 010}
                maskKey: ${env:MASK_KEY}
                spark: {spark.master: "local[*]"}
                """).load("""
                name: web
                description: Orders
                source: {connection: shop, query: SELECT 1, where: a > 1, exclude: card, reader: spark, maxConnections: 2}
                split: {column: id, numPartitions: 16, lowerBound: 1, upperBound: 1e3}
                watermark: {column: [a, b], lookback: 15m, initialValue: 2026-01-01, lateCommits: lookback}
                transform:
                  mask: {email: hash, phone: redact}
                  rename: {"Line No": line_no}
                  add: {day: "to_date(a)"}
                checks:
                  rowCount: true
                  rules: [{name: positive, expect: "n >= 0", onFail: warn}, {expect: n < 9}]
                sink: {table: bronze.orders, onDelete: mark, onSchemaChange: fail, clusterBy: day, properties: {x: true}}
                """);
        assertThat(pipeline.connection())
                .isEqualTo(new ConnectionSpec(
                        "shop",
                        "jdbc:postgresql://replica:5432/shop",
                        folder,
                        "ingest",
                        null,
                        6,
                        new Window(LocalTime.of(22, 0), LocalTime.of(6, 0), ZoneId.of("Europe/Berlin")),
                        500,
                        Duration.ofMinutes(90),
                        "SET work_mem = '64MB'",
                        DeltaType.decimal(38, 10),
                        Map.of("sslmode", "verify-full", "connectTimeout", "010")));
        assertThat(pipeline.source())
                .hasToString(
                        "SourceSpec[table=null, query=SELECT 1, where=a > 1, columns=[], exclude=[card], reader=SPARK, maxConnections=2]");
        assertThat(pipeline.split().toString())
                .startsWith("SplitSpec[strategy=range, columns=[id], numPartitions=16, lowerBound=1, upperBound=1e3");
        assertThat(pipeline.watermark().toString())
                .contains(
                        "columns=[a, b]", "amount=900, isTime=true", "initialValue=2026-01-01, trackLateCommits=false");
        assertThat(pipeline.transform())
                .hasToString(
                        "TransformSpec[mask={email=HASH, phone=REDACT}, rename={Line No=line_no}, add={day=to_date(a)}]");
        assertThat(pipeline.checks())
                .hasToString(
                        "ChecksSpec[rowCount=true, rules=[Rule[name=positive, expect=n >= 0, failsRun=false], Rule[name=n < 9, expect=n < 9, failsRun=true]]]");
        assertThat(pipeline.sink())
                .hasToString(
                        "SinkSpec[path=null, table=bronze.orders, mode=merge, primaryKey=[], onDelete=MARK, evolvesSchema=false, partitionBy=[], clusterBy=[day], properties={x=true}]");
        assertThat(pipeline.spark()).containsExactly(Map.entry("spark.master", "local[*]"));
    }

    @Test
    void takesScalarsAsWritten() {
        Pipeline pipeline = specs.load("""
                source: {connection: shop, table: 2024_01}
                watermark: {column: 1.50, initialValue: 2026-01-01 10:00:00.000120}
                sink: {path: "s3a://lake/a b", primaryKey: [off, y, 007, null]}
                """);
        assertThat(pipeline.source().table().text()).isEqualTo("2024_01");
        assertThat(pipeline.watermark().columns()).hasToString("[1.50]");
        assertThat(pipeline.watermark().initialValue().text()).isEqualTo("2026-01-01 10:00:00.000120");
        assertThat(pipeline.sink().primaryKey()).hasToString("[off, y, 007, null]");
        assertThat(pipeline.sink().path()).isEqualTo("s3a://lake/a b");
    }

    @Test
    void readsAMarkCrlfAnchorsAndYmlLikeACleanFile() {
        Path file = specs.write(
                "my folder/items.yml",
                "\uFEFFsource: {<<: {connection: shop}, table: t}  \r\nsplit: {column: &key [id]}\r\nsink:\r\n  path: out\r\n  primaryKey: *key\r\n");
        Pipeline pipeline = new SpecLoader(Map.of()).load(file);
        assertThat(pipeline.name()).isEqualTo("items");
        assertThat(pipeline.sink().primaryKey()).hasToString("[id]");
        assertThat(pipeline.sink().path())
                .isEqualTo(folder.resolve("my folder/out").toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'amount DECIMAL(38, 10), `Line, ``No` array<INT>'",
                "\n  amount: decimal(38,10)\n  Line, `No: array<int>"
            })
    void readsCustomSchemaInBothSpellings(String yaml) {
        assertThat(specs.load(MINIMAL + "customSchema: " + yaml).customSchema())
                .hasToString("{amount=decimal(38,10), Line, `No=array<int>}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            watermak: {column: a}                              | 3:1: Unknown key 'watermak'. Did you mean 'watermark'?
            Watermark: {column: a}                             | 3:1: Unknown key 'Watermark'. Did you mean 'watermark'?
            watermark: {columns: a}                            | 3:13: Unknown key 'columns' under 'watermark'. Did you mean 'column'?
            watermark: {lookback: 1h}                          | 3:1: 'watermark' needs a 'column'
            watermark:                                         | 3:1: 'watermark' has no value
            watermark: ts                                      | 3:12: 'watermark' must be a map
            watermark: {column: a, lookback: soon}             | 3:34: 'watermark.lookback' must look like 15m
            sink: {path: b}                                    | 3:1: The key 'sink' is repeated; it first stands on line 2
            split: {partitionColumn: id}                       | 3:9: Unknown key 'partitionColumn' under 'split'. That is Spark's name: use 'split.column'
            dbtable: t                                         | 3:1: Unknown key 'dbtable'. That is Spark's name: use 'source.table'
            numPartitions: 4                                   | 3:1: Unknown key 'numPartitions'. Did you mean 'split.numPartitions'?
            split: {strategy: rang, lowerBound: 1}             | 3:19: 'split.strategy' must be one of auto
            split: {numPartitions: 0}                          | 3:24: 'split.numPartitions' must be at least 1
            split: {numPartitions: many}                       | 3:24: 'split.numPartitions' must be a whole number
            split: {strategy: hash, lowerBound: 1}             | 3:25: 'lowerBound' goes only with 'strategy: range'
            split: {strategy: auto, predicates: [a]}           | 3:25: 'predicates' goes only with 'strategy: predicates'
            split: {strategy: predicates}                      | 3:1: The strategy 'predicates' needs 'predicates'
            customSchema: {a: strng}                           | 3:19: 'strng' is not a type that Sluice writes. Did you mean 'string'?
            customSchema: a int, b                             | 3:15: Write 'customSchema' as a map
            customSchema: a int, a string                      | 3:15: 'customSchema' names the column 'a' twice
            transform: {mask: {a: hash}}                       | 3:20: The mask 'hash' needs a 'maskKey'
            transform: {mask: {a: null}}                       | 3:20: 'transform.mask.a' has no value
            checks: {rules: [{name: a}]}                       | 3:18: 'checks.rules' needs the key 'expect'
            checks: {rowCount: yes}                            | 3:20: 'checks.rowCount' must be true or false
            name: ../up                                        | 3:7: 'name' must look like orders
            description: ${var:lak}                            | 3:14: There is no variable 'lak'
            description: ${HOME}                               | 3:14: Write a variable as
            description: *tea                                  | 3:14: No anchor before this alias
            split: {column: ${name}}                           | 3:18: This is not valid YAML
            ---                                                | 3:1: A second YAML document
            """)
    void pointsAtTheOneMistake(String line, String problem) {
        assertThat(specs.problems(MINIMAL + line + "\n"))
                .singleElement()
                .asString()
                .startsWith("orders.yaml:" + problem);
    }

    @Test
    void pointsAtATabAndAnEmptyFile() {
        assertThat(specs.problems("source:\n\ttable: t\n"))
                .containsExactly("orders.yaml:2:1: A tab cannot indent YAML. Use spaces.");
        assertThat(specs.problems("# nothing\n"))
                .singleElement()
                .asString()
                .startsWith("orders.yaml:1:1: The file is empty");
    }

    @Test
    void namesWhatCameWithTextFromAWebPage() {
        assertThat(specs.problems("description:\u00A0Orders\n" + MINIMAL))
                .singleElement()
                .asString()
                .startsWith("orders.yaml:1:13: This is a no-break space");
        assertThat(specs.problems(MINIMAL + "split:\n\u00A0\u00A0column: id\n").toString())
                .contains("no-break space");
        assertThat(specs.problems("```yaml\n" + MINIMAL + "```\n").toString()).contains("Remove a ``` line");
    }

    @Test
    void reportsEveryProblemAtOnce() {
        assertThat(specs.problems("""
                source: {connection: shpo, table: t, query: q, columns: a, exclude: b}
                watermark: {column: Email}
                transform: {mask: {email: redact}}
                sink: {mode: scd2, onDelete: mark, partitionBy: a, clusterBy: b}
                """))
                .satisfiesExactly(
                        problem -> assertThat(problem)
                                .contains(":1:22: There is no connection 'shpo'", "Did you mean 'shop'?"),
                        problem -> assertThat(problem).contains("'table' or 'query', not both"),
                        problem -> assertThat(problem).contains("'columns' or 'exclude', not both"),
                        problem -> assertThat(problem).contains("'Email' is masked"),
                        problem -> assertThat(problem).contains("needs a 'path' or a 'table'"),
                        problem -> assertThat(problem).contains("'onDelete: mark' needs 'mode: merge'"),
                        problem -> assertThat(problem).contains("'partitionBy' or 'clusterBy', not both"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "reflect('a', 'b')",
                "1 + JAVA_METHOD ('a')",
                "`try_reflect`/* */('a')",
                "identifier('ref' || 'lect')('a')",
                "(select max(value) from text.`/x`)",
                "a in (table t)",
                "exists(from t)",
                "'$${env:HOME}'"
            })
    void refusesExpressionsThatLeaveTheRow(String expression) {
        assertThat(specs.problems(MINIMAL + "transform: {add: {x: \"" + expression
                        + "\"}}\nchecks: {rules: [{expect: \"" + expression + "\"}]}"))
                .hasSize(2)
                .allMatch(problem -> problem.contains("An expression cannot"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"'reflect(' || reflect", "`select` + 1", "extract(year from a)", "note <> 'select one'"})
    void allowsExpressionsThatOnlyLookSo(String expression) {
        assertThat(specs.load(MINIMAL + "transform: {add: {x: \"" + expression + "\"}}")
                        .transform()
                        .add()
                        .values())
                .hasToString("[" + expression + "]");
    }

    @Test
    void refusesFilesPastTheLimits() {
        assertThat(specs.problems("#".repeat(YamlFile.MAX_BYTES + 1)).toString())
                .contains("limit of 1 MiB");
        assertThat(specs.problems("a: " + "[".repeat(100_000)).toString()).contains("limit of 20 levels");
        String laughs = IntStream.range(1, 12)
                .mapToObj(i -> "a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + " , ").repeat(9) + "x]\n")
                .collect(joining());
        assertThat(specs.problems("a0: &a0 x\n" + laughs).toString()).contains("limit of 50000 values");
    }

    @Test
    void findsSpecsThatShareANameOrASink() {
        specs.write("a/x.yaml", MINIMAL);
        specs.write("b/x.yml", MINIMAL);
        specs.write("a/y.yaml", MINIMAL.replace("out", "out/inner"));
        specs.write("b/z.yaml", MINIMAL.replace("out", "'file://" + folder + "/b/out/'"));
        specs.write(".github/ci.yaml", "on: push");
        assertThat(specs.validate())
                .hasSize(6)
                .anyMatch(problem -> problem.startsWith("b/x.yml:1:1: The name 'x' is also that of a/x.yaml"))
                .anyMatch(problem -> problem.startsWith("b/z.yaml:2:8: The sink path 'b/out' is also that of b/x.yml"))
                .anyMatch(problem -> problem.startsWith("a/y.yaml:2:8: The sink lies inside that of a/x.yaml"));
    }

    @Test
    void refusesASinkThatHoldsTheSpec() {
        assertThat(specs.problems(MINIMAL.replace("out", ".")).toString()).contains("holds this spec");
    }
}
