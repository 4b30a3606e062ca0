package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testing.Kind;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Kind.class)
    void theSinkEndsEqualToTheSource(Kind kind) throws Exception {
        Copy copy = tracked(kind);
        new Simulation(copy, 1).play(5);
        copy.assertEqualForBothReaders();
    }

    @ParameterizedTest
    @CsvSource({"POSTGRES, 8", "POSTGRES, 1", "STANDBY, 8", "MARIADB, 8"})
    @Tag("slow")
    void theSinkEndsEqualAfterManyRuns(Kind kind, int connections) throws Exception {
        Copy copy = tracked(kind);
        copy.lab.connection("maxConnections: " + connections);
        new Simulation(copy, Long.getLong("seed", 2)).play(30);
        copy.assertEqualForBothReaders();
    }

    @ParameterizedTest
    @EnumSource(Kind.class)
    void withoutTrackingAndLookbackRowsAreLost(Kind kind) throws Exception {
        Copy copy = Copy.of(kind, folder, Simulation.INITIAL_ROWS)
                .specBy("{column: ts, lookback: 0s, lateCommits: lookback}");
        new Simulation(copy, 1).play(3);
        assertThatThrownBy(() -> copy.lab.assertEqualsSource("t", "id"))
                .hasMessageContaining("rows that the sink lacks");
    }

    /** The default lookback would cover every stall. MariaDB needs one for the instant between stamping a row and writing it. */
    private Copy tracked(Kind kind) {
        return Copy.of(kind, folder, Simulation.INITIAL_ROWS)
                .specBy(
                        "{column: ts, lookback: " + (kind == Kind.MARIADB ? "1s" : "0s") + "}",
                        "sink: {onDelete: delete}");
    }
}
