package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The main job, outside the checkout. */
@Tag("slow")
class InstallationTest {
    @TempDir
    Path scratch;

    @Test
    void theArchiveRunsFromAReadOnlyFolderThroughALink() throws IOException {
        String name = "sluice-" + System.getProperty("test.version");
        // No space in this name: Java 17 archives no class from such a path. The clone has one.
        Path installed = Files.createDirectory(scratch.resolve("read-only"));
        command(installed, "tar", "xzf", Checkout.packaged(name + ".tar.gz").toString())
                .succeeded();
        command(installed, "chmod", "-R", "a-w", ".").succeeded();
        String listing = command(installed, "ls", "-lR").succeeded();
        Path link = Files.createSymbolicLink(scratch.resolve("run"), installed.resolve(name + "/bin/run-pipeline"));

        Path project = Files.createDirectory(scratch.resolve("my project"));
        Orders orders = new Orders(project);
        orders.spec(Map.of("path", "lake/größe"), Map.of());
        ProcessBuilder run = new ProcessBuilder(link.toString(), "--json", "orders.yaml");
        run.environment().keySet().removeAll(Set.of("SLUICE_BUILD", "SPARK_LOCAL_IP", "LC_ALL"));
        run.environment().put("LANG", "C");
        run.environment().put("XDG_CACHE_HOME", scratch.resolve("cache").toString());

        assertThat(orders.start(run).status()).isEqualTo("loaded");
        orders.change();
        run.environment().put("JAVA_OPTS", "-Xlog:class+load:file=" + scratch.resolve("classes"));
        run.environment()
                .put("SLUICE_CLASSPATH", Checkout.TARGET.resolve("test-classes").toString());
        assertThat(orders.start(run).status()).isEqualTo("loaded");

        orders.assertEqualTo(project.resolve("lake/größe").toString(), Map.of());
        assertThat(scratch.resolve("classes")).content().contains("SparkContext source: shared objects file");
        assertThat(command(installed, "ls", "-lR").succeeded()).isEqualTo(listing);
        command(installed, "chmod", "-R", "u+w", ".").succeeded();
    }

    @Test
    void aFreshCloneRunsTheSampleShopAndStaysClean() throws IOException {
        Path clone = scratch.resolve("a clone");
        command(scratch, "git", "clone", Checkout.HOME.toUri().toString(), clone.toString())
                .succeeded();
        String[] run = {"bin/run-pipeline", "--json", "pipelines/orders.yaml"};

        // Both find that there is no build and no shop yet.
        try (Launch first = command(clone, run);
                Launch second = command(clone, "bin/run-pipeline", "--json", "pipelines/countries.yaml")) {
            assertThat(first.report().path("splits")).hasSize(4);
            assertThat(second.status()).isEqualTo("loaded");
        }
        assertThat(command(clone, run).status()).isEqualTo("unchanged");
        command(clone, "bin/sample-shop", "change").succeeded();
        JsonNode merged = command(clone, run).report().path("rows");

        assertThat(List.of(
                        merged.path("updated").asInt(), merged.path("inserted").asInt()))
                .containsExactly(5, 3);
        assertThat(command(clone, "bin/run-pipeline", "--json", "pipelines")
                        .succeeded()
                        .lines())
                .hasSize(4);
        assertThat(command(clone, "git", "status", "--porcelain").succeeded()).isEmpty();
    }

    private Launch command(Path folder, String... words) throws IOException {
        ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
        command.environment().remove("SLUICE_BUILD");
        return Launch.start(command, scratch);
    }
}
