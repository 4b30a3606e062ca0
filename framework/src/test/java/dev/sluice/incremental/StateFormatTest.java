package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Kind;
import dev.sluice.testing.RunningServer;
import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFormatTest {
    /** Written by Sluice 0.1.0: a load, then a merge with a deletion vector. Never write it anew; add one for each format. */
    private static final Path FORMAT_1 = Path.of("src/test/resources/dev/sluice/incremental/format-1");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTableOfFormat1OpensAndContinues(boolean hasCopyOfState) throws IOException {
        // The database's name is a part of what the state remembers.
        TestDatabase db = ((RunningServer) Servers.postgres()).database("format1");
        Copy copy = new Copy(Kind.POSTGRES, db, folder)
                .spec("sink: {onDelete: delete}")
                .sql("DROP TABLE IF EXISTS t", "CREATE TABLE t (id bigint PRIMARY KEY, v text, ts timestamptz)", """
INSERT INTO t VALUES (1, 'new', '2026-02-01'), (3, 'c', '2026-01-01'), (4, 'd', '2026-01-01'), (5, 'e', NULL)""");
        FileUtils.copyDirectory(FORMAT_1.toFile(), copy.lab.sinkFolder().toFile());
        if (!hasCopyOfState) {
            FileUtils.deleteDirectory(copy.lab.sinkFolder().resolve("_sluice").toFile());
        }
        copy.assertEqual();
        assertThat(copy.lab.cli("status", "--json").exits(0).json("/watermark")).containsExactly("2026-02-01 00:00:00");

        copy.update("newer", "id = 3").sql("DELETE FROM t WHERE id = 4");

        assertThat(copy.loads(0, 1, 1).rows().read()).as("rows read").isOne();
        copy.assertEqualForBothReaders();
    }

    @ParameterizedTest
    @ValueSource(strings = {"_sluice/state.json", "_delta_log/00000000000000000000.json"})
    void aNewerFormatIsRefused(String file) throws IOException {
        Copy copy = Copy.of(Kind.POSTGRES, folder, 1);
        copy.loads(1, 0, 0);
        Path sink = copy.lab.sinkFolder();
        String newer = Files.readString(sink.resolve(file)).replaceFirst("(format\\\\?\":)1,", "$199,");
        Files.delete(sink.resolve("_sluice/state.json"));
        Files.writeString(sink.resolve(file), newer);

        assertThat(copy.lab.error()).contains("A newer Sluice wrote", "format 99", "Upgrade Sluice");
        assertThat(copy.lab.error("--full-refresh", "--adopt")).contains("A newer Sluice wrote");
    }
}
