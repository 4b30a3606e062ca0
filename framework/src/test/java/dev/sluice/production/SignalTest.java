package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Await;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignalTest {
    @Test
    void sigtermCancelsTheStatementsAndLeavesTheTableWhole(@TempDir Path folder) throws Exception {
        Orders orders = new Orders(folder);
        Path sink = folder.resolve("lake");
        String spec = orders.spec(Map.of("path", sink.toString()), Map.of());
        assertThat(orders.run(spec).status()).isEqualTo("loaded");

        try (Connection gate = orders.closeGate();
                Launch refresh = orders.sluice("run", "--full-refresh", spec)) {
            orders.awaitReadsAtGate(1, refresh);
            refresh.process().destroy();

            assertThat(refresh.exitCode()).isNotZero();
            assertThat(refresh.output()).doesNotContain("\tat ");
            // A statement that waits for a lock does not notice that its client has gone.
            Await.until("the statements to be cancelled", () -> orders.readsAtGate() == 0);
        }
        orders.assertEqualTo(sink.toString(), Map.of());

        orders.change();
        assertThat(orders.run(spec).status()).isEqualTo("loaded");
        orders.assertEqualTo(sink.toString(), Map.of());
    }
}
