package dev.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.Pipelines.Pipeline;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlServerTest extends DialectContract {
    @Override
    Origin open(Path folder) {
        return OtherServers.sqlServer();
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.read("sqlserver");
    }

    @Override
    String localTimeType() {
        return "datetime2";
    }

    @ParameterizedTest
    @ValueSource(strings = {"ticks", "fine", "version"})
    void aRowThatTiesWithTheWatermarkArrives(String column) {
        String table = "stamped_" + column;
        String insert = "INSERT INTO " + table
                + " (id, ticks, fine) VALUES (%s, '2020-01-01T10:00:00.003', '2020-01-01 10:00:00.1234567')";
        origin().execute(
                        "CREATE TABLE " + table
                                + " (id int PRIMARY KEY, ticks datetime, fine datetime2(7), version rowversion)",
                        insert.formatted(1));
        Pipeline pipeline = pipelines()
                .spec(table, "source: {table: " + table + "}", "watermark: {column: " + column + ", lookback: 0}");
        pipeline.run();
        origin().execute(insert.formatted(2));
        assertThat(pipeline.run().rows().inserted()).isOne();
    }
}
