package dev.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.RunReport;
import dev.sluice.source.Pipelines.Pipeline;
import dev.sluice.source.h2.H2Dialect;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class H2Test extends DialectContract {
    @Override
    Origin open(Path folder) {
        return Origin.embedded(new H2Dialect(), "jdbc:h2:" + folder.resolve("source"), "");
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.read("h2");
    }

    @ParameterizedTest
    @MethodSource("readers")
    void digitsBelowAMicrosecondAreCutAndCountedButTheWatermarkKeepsThem(String reader) {
        String table = "nanos_" + reader;
        origin().execute(
                        "CREATE TABLE " + table + " (id int PRIMARY KEY, ts timestamp(9))",
                        "INSERT INTO " + table + " VALUES (1, '1969-12-31 23:59:59.999999999')");
        Pipeline pipeline = pipelines()
                .spec(table, "source: {table: " + table + ", reader: " + reader + "}", "watermark: {column: ts}");
        RunReport run = pipeline.run();
        assertThat(run.warnings()).contains("1 values in 'TS' lost their digits below a microsecond.");
        assertThat(run.watermark()).isEqualTo("1969-12-31 23:59:59.999999999");
        assertThat(pipeline.rows()).containsExactly(List.of("1", "1969-12-31 23:59:59.999999"));
    }

    /** Spark's JDBC source commits when it has read the last row. */
    @Test
    void aQueryThatWritesIsNotCommittedBySparksReader(@TempDir Path folder) {
        Origin writable = Origin.embedded(new H2Dialect(), "jdbc:h2:mem:writable", ";DB_CLOSE_DELAY=-1");
        writable.execute("CREATE TABLE t AS SELECT 1 AS id");
        Pipelines.in(folder, writable)
                .spec("t", "source: {query: SELECT id FROM OLD TABLE (DELETE FROM t), reader: spark}")
                .run();
        try (Session session = writable.session()) {
            assertThat(Selection.all("t").count(session)).isOne();
        }
    }

    @ParameterizedTest
    @MethodSource("readers")
    void anEmojiThatWasCutShortDoesNotBecomeAQuestionMark(String reader) {
        String table = "cut_" + reader;
        origin().execute(
                        "CREATE TABLE " + table + " (body VARCHAR, id INT PRIMARY KEY)",
                        "INSERT INTO " + table + " VALUES ('😀', 1), (LEFT('😀', 1), 2), ('a', 3)");
        assertThat(pipelines()
                        .spec(table, "source: {table: " + table + ", reader: " + reader + "}")
                        .error())
                .contains("Column 'BODY', in the row with ID=2", "half of a surrogate pair", "source.exclude");
    }
}
