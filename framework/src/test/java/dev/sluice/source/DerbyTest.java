package dev.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.generic.GenericDialect;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Derby stands for every database that has no dialect of its own. */
class DerbyTest extends DialectContract {
    @Override
    Origin open(Path folder) {
        return Origin.embedded(new GenericDialect(), "jdbc:derby:memory:source", ";create=true");
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.read("derby");
    }

    /** Derby itself would move a plain literal out of the hour that the JVM's zone skips. */
    @Override
    String localTime(String text) {
        return "TIMESTAMP(DATE('" + text.replace(" ", "'), TIME('") + "'))";
    }

    @Test
    void aFloorInTheHourThatTheJvmSkipsLosesNoRow() {
        origin().execute(
                        "CREATE TABLE spring (id int PRIMARY KEY, ts timestamp)",
                        "INSERT INTO spring VALUES (1, '2021-03-28 03:30:00')");
        Pipelines.Pipeline pipeline = pipelines().spec("spring", "source: {table: spring}", "watermark: {column: ts}");
        pipeline.run();
        origin().execute("INSERT INTO spring VALUES (2, '2021-03-28 03:10:00')");
        assertThat(pipeline.run().rows().inserted()).isOne();
    }

    @Test
    void aMissingDriverSaysWhichJarToPutWhere(@TempDir Path folder) {
        assertThat(Pipelines.in(folder, origin().at("jdbc:db2://127.0.0.1:50000/shop"))
                        .spec("t", "source: {table: t}")
                        .error())
                .contains("No JDBC driver accepts jdbc:db2://127.0.0.1:50000/shop", "jcc.jar", "`drivers` folder");
    }

    @Test
    void thereIsNoDirectReader() {
        origin().execute("CREATE TABLE plain (id int)");
        assertThat(pipelines()
                        .spec("plain", "source: {table: plain, reader: direct}")
                        .error())
                .contains("no direct reader", "source.reader to auto");
    }
}
