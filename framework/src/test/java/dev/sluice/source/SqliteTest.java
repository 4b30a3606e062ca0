package dev.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.Pipelines.Pipeline;
import dev.sluice.source.sqlite.SqliteDialect;
import dev.sluice.testing.Printed;
import dev.sluice.testing.RandomValues;
import dev.sluice.type.DeltaType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends DialectContract {
    @Override
    Origin open(Path folder) {
        return Origin.embedded(new SqliteDialect(), "jdbc:sqlite:" + folder.resolve("source.db"), "");
    }

    @Override
    List<TypeCase> cases() {
        return TypeCase.read("sqlite");
    }

    @Test
    void aKeyBeyond32BitsStaysWhole() {
        origin().execute("CREATE TABLE big (id INTEGER PRIMARY KEY)", "INSERT INTO big VALUES (1), (4294967297)");
        Pipeline pipeline =
                pipelines().spec("big", "source: {table: big}", "watermark: {column: id}", "split: {numPartitions: 2}");
        pipeline.run();
        assertThat(pipeline.rows()).containsExactlyInAnyOrder(List.of("1"), List.of("4294967297"));
    }

    /** Bound as numbers, since SQLite does not read every text as the nearest double. */
    @Test
    void randomRealsArriveExactly() throws Exception {
        RandomValues values = new RandomValues(new Random(5));
        List<Object> reals = Stream.generate(() -> values.of(DeltaType.DOUBLE))
                .filter(real -> !real.toString().matches("NaN|-0\\.0"))
                .limit(20_000)
                .toList();
        origin().execute("CREATE TABLE reals (x REAL)");
        try (Connection owner = origin().owner().call();
                PreparedStatement insert = owner.prepareStatement("INSERT INTO reals VALUES (?)")) {
            owner.setAutoCommit(false);
            for (Object real : reals) {
                insert.setObject(1, real);
                insert.execute();
            }
            owner.commit();
        }
        Pipeline pipeline = pipelines().spec("reals", "source: {table: reals}");
        pipeline.run();
        assertThat(pipeline.rows().stream().map(row -> row.get(0)))
                .containsExactlyElementsOf(reals.stream().map(Printed::of).toList());
    }

    @Test
    void aDatabaseInUtf16Loads(@TempDir Path folder) {
        Origin wide = open(folder);
        wide.execute(
                "PRAGMA encoding = 'UTF-16'",
                "CREATE TABLE t (n INTEGER, s TEXT)",
                "INSERT INTO t VALUES (7, 'größe')");
        Pipeline pipeline = Pipelines.in(folder, wide).spec("t", "source: {table: t}");
        pipeline.run();
        assertThat(pipeline.rows()).containsExactly(List.of("7", "größe"));
    }

    @Test
    void aMissingFileIsNotCreated(@TempDir Path folder) {
        assertThat(Pipelines.in(folder, origin().at("jdbc:sqlite:absent.db"))
                        .spec("t", "source: {table: t}")
                        .error())
                .contains("There is no SQLite database at " + folder.resolve("absent.db"));
        assertThat(folder.resolve("absent.db")).doesNotExist();
    }
}
