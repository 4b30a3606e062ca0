package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code sink.table} with default settings: each command is a process of its own, in another working folder. */
@Tag("slow")
class MetastoreTest {
    @Test
    void theNameOutlivesTheProcess(@TempDir Path scratch) throws IOException {
        Path project = Files.createDirectory(scratch.resolve("my project"));
        Orders orders = new Orders(project);
        String lake = project.resolve("lake").toString();
        String spec = orders.spec(Map.of("path", lake), Map.of());
        assertThat(orders.run(spec).status()).isEqualTo("loaded");
        assertThat(project.resolve("metastore_db")).doesNotExist();

        orders.spec(Map.of("path", lake, "table", "bronze.orders"), Map.of());
        assertThat(orders.run(spec).status()).isEqualTo("unchanged");

        // Only the catalog can now tell where the table is.
        orders.spec(Map.of("table", "bronze.orders"), Map.of());
        Files.writeString(
                project.resolve("paid.yaml"),
                "{source: {connection: shop, table: orders, where: status = 'PAID'}, sink: {table: silver.paid}}");
        orders.change();
        Path elsewhere = Files.createDirectory(scratch.resolve("elsewhere"));
        ProcessBuilder both = new ProcessBuilder(
                        Checkout.HOME.resolve("bin/run-pipeline").toString(), "--json", project.toString())
                .directory(elsewhere.toFile());
        assertThat(orders.start(both).succeeded().lines())
                .satisfiesExactly(
                        merge -> assertThat(merge).contains("\"updated\":200"),
                        load -> assertThat(load).contains("\"inserted\":200"));

        orders.assertEqualTo(lake, Map.of());
        assertThat(project.resolve("spark-warehouse/silver.db/paid/_delta_log")).isDirectory();
        assertThat(elsewhere).isEmptyDirectory();
    }
}
