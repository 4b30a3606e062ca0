package dev.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.RunReport;
import dev.sluice.source.Pipelines.Pipeline;
import dev.sluice.testing.Printed;
import dev.sluice.type.DeltaType;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What MySQL and MariaDB have in common. */
abstract class MySqlContract extends DialectContract {
    @Override
    String localTimeType() {
        return "datetime";
    }

    @ParameterizedTest
    @MethodSource("readers")
    void zeroDatesBecomeNullAndAreCounted(String reader) {
        String table = "zeros_" + reader;
        origin().execute(
                        "CREATE TABLE " + table + " (d date NOT NULL)",
                        "INSERT INTO " + table + " VALUES ('0000-00-00'), ('2019-07-00'), ('2019-07-01')");
        Pipeline pipeline = pipelines().spec(table, "source: {table: " + table + ", reader: " + reader + "}");
        assertThat(pipeline.run().warnings()).contains("2 zero or part-zero dates in 'd' became NULL.");
        assertThat(pipeline.rows().stream().map(row -> row.get(0)))
                .containsExactlyInAnyOrder(Printed.NULL, Printed.NULL, "2019-07-01");
    }

    @Test
    void theBinaryProtocolAgreesWithTheDatabasesOwnText() {
        RandomCases random = new RandomCases(
                origin().dialect().sql(), value -> !value.toString().matches("NaN|-?Infinity|-0\\.0"));
        for (String declared : List.of("tinyint", "smallint", "int", "bigint", "float", "double", "date")) {
            random.add(declared, DeltaType.parse(declared).orElseThrow());
        }
        assertBothReadersDeliver(random.add("datetime(6)", DeltaType.TIMESTAMP_NTZ)
                .add("text", DeltaType.STRING)
                .addDecimals(20, 30)
                .cases());
    }

    /** The protocol cuts a row into packets of 16 MB. One of these rows fills its first packet exactly. */
    @Test
    void aRowMayBeLongerThanAPacket() {
        origin().execute(
                        "CREATE TABLE packets (body longtext, id int)",
                        "INSERT INTO packets VALUES (REPEAT('a', 16777205), 1), (REPEAT('b', 17000000), 2), ('c', 3)");
        Pipeline pipeline = pipelines().spec("packets", "source: {table: packets}");
        pipeline.run();
        assertThat(pipeline.rows().stream()
                        .map(row -> row.get(1) + ": "
                                + StringUtils.countMatches(
                                        row.get(0), row.get(0).charAt(0))))
                .containsExactlyInAnyOrder("1: 16777205", "2: 17000000", "3: 1");
    }

    @Test
    void unsignedMaximaServeAsKeyAndWatermark() {
        origin().execute(
                        "CREATE TABLE huge (id bigint unsigned PRIMARY KEY, n int unsigned)",
                        "INSERT INTO huge VALUES (0, 0), (9223372036854775808, 1), (18446744073709551614, 2)");
        Pipeline pipeline = pipelines()
                .spec(
                        "huge",
                        "source: {table: huge}",
                        "watermark: {column: id}",
                        "split: {strategy: range, numPartitions: 3}");
        pipeline.run();
        origin().execute("INSERT INTO huge VALUES (18446744073709551615, 4294967295)");
        RunReport merge = pipeline.run();
        assertThat(merge.rows().inserted()).isOne();
        assertThat(merge.watermark()).isEqualTo("18446744073709551615");
        assertThat(pipeline.rows())
                .hasSize(4)
                .contains(List.of("18446744073709551614", "2"), List.of("18446744073709551615", "4294967295"));
    }

    @Test
    void bothKindsOfUrlGiveTheSameValues(@TempDir Path folder) {
        origin().execute("CREATE TABLE urls (name varchar(9), flag tinyint(1))", "INSERT INTO urls VALUES ('ant', 5)");
        for (String scheme : List.of("mysql", "mariadb")) {
            Pipelines pipelines =
                    Pipelines.in(folder, origin().at(origin().url().replaceFirst("^jdbc:\\w+", "jdbc:" + scheme)));
            readers().forEach(reader -> {
                Pipeline pipeline = pipelines.spec(scheme + reader, "source: {table: urls, reader: " + reader + "}");
                pipeline.run();
                assertThat(pipeline.rows()).containsExactly(List.of("ant", "5"));
            });
        }
    }

    @Test
    void aQueryTurnsNoByteIntoAQuestionMark() {
        origin().execute(
                        "CREATE TABLE legacy (id int, body text CHARACTER SET cp1251)",
                        "INSERT INTO legacy VALUES (1, 'да?'), (2, X'98')");
        assertThat(pipelines()
                        .spec("legacy", "source: {query: 'SELECT id, TRIM(body) AS t FROM legacy'}")
                        .error())
                .contains("Column 't', in the row with id=2", "customSchema: {t: binary}");
    }

    @Test
    void aKeyInALegacyCharacterSetMergesAndDeletes() {
        origin().execute(
                        "CREATE TABLE cities (name varchar(9) CHARACTER SET cp1251 PRIMARY KEY, n int)",
                        "INSERT INTO cities VALUES ('Омск', 1), ('Тула', 2), ('Уфа', 3)");
        Pipeline pipeline = pipelines()
                .spec("cities", "source: {table: cities}", "watermark: {column: n}", "sink: {onDelete: delete}");
        pipeline.run();
        origin().execute("UPDATE cities SET name = 'ОМСК', n = 4 WHERE n = 1", "DELETE FROM cities WHERE n = 2");
        pipeline.run();
        assertThat(pipeline.rows()).containsExactlyInAnyOrder(List.of("ОМСК", "4"), List.of("Уфа", "3"));
    }

    /** 8790 and 81E0 are both U+2252, and the other keys sort between them. */
    @Test
    void aCharacterWithTwoCodesDoublesNoRow() {
        origin().execute(
                        "CREATE TABLE codes (code varchar(2) CHARACTER SET cp932 PRIMARY KEY)",
                        "INSERT INTO codes VALUES ('あ'), ('い'), ('う'), (X'8790')");
        Pipeline pipeline =
                pipelines().spec("codes", "source: {table: codes}", "split: {strategy: quantile, numPartitions: 4}");
        pipeline.run();
        assertThat(pipeline.rows().stream().map(row -> row.get(0))).containsExactlyInAnyOrder("あ", "い", "う", "≒");
    }

    @Test
    void theExpressionsOfAQueryKeepTheirValues() {
        Pipeline pipeline = pipelines()
                .spec(
                        "expressions",
                        "source:",
                        "  query: SELECT 1 / 3 AS a, SUM(1.5) AS b, COUNT(*) AS c, ~0 AS d, NULL AS e, 1e0 / 3 AS f, DATE '2020-02-29' AS g, X'ff' AS h, 1 = 1 AS i");
        pipeline.run();
        assertThat(pipeline.rows())
                .containsExactly(List.of(
                        "0.3333",
                        "1.5",
                        "1",
                        "18446744073709551615",
                        Printed.NULL,
                        "0.3333333333333333",
                        "2020-02-29",
                        "0xff",
                        "1"));
    }
}
