package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a project's connection means on a real server. */
class ConnectionTest {
    @TempDir
    Path folder;

    private final TestDatabase db = Kind.POSTGRES.newDatabase();

    @BeforeEach
    void table() {
        db.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1), (2)");
    }

    @Test
    void aFolderSharesItsCap() throws IOException {
        Lab lab = new Lab(db, folder).connection("maxConnections: 4");
        for (int i = 0; i < 6; i++) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("team " + i % 2)).resolve("p" + i + ".yaml"),
                    "source: {query: 'SELECT id FROM t, pg_sleep(0.1)'}\nsplit: {strategy: hash, column: id, numPartitions: 2}");
        }

        CompletableFuture<Cli> run =
                CompletableFuture.supplyAsync(() -> Cli.run(lab.env(), "run", folder, "--parallel", 6));
        int most = 0;
        while (!run.isDone()) {
            // A session that was just closed is listed a moment longer, so only those seen twice count.
            Set<List<String>> before = sessions();
            most = Math.max(most, Sets.intersection(before, sessions()).size());
        }

        assertThat(most).isBetween(2, 4);
        assertThat(run.join().exits(0).out())
                .containsSubsequence("p0: loaded", "p2: loaded", "p1: loaded", "Pipeline  Status", "6 loaded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*tea: pot", "red #fox", "a$1\\b"})
    void aPasswordReachesTheServerUnchangedAndNoOutput(String password) throws IOException {
        db.execute("ALTER ROLE " + db.user() + " PASSWORD '" + password + "'");
        Path spec = spec("password: '${env:PW}'");

        assertThat(Cli.run(Map.of("PW", password), "plan", spec).exits(0).toString())
                .contains("would load")
                .doesNotContain(password);
        assertThat(Cli.run(Map.of("PW", password + "!"), "run", spec).exits(1).err())
                .contains("Cannot log in")
                .doesNotContain(password);
    }

    @Test
    void aPasswordCommandRunsOnlyWhenASourceIsNeeded() throws IOException {
        Path spec = spec("passwordCommand: [sh, -c, 'echo asked >>calls; cat vault']");
        Cli.run("validate", spec).exits(0);
        Cli.run("status", spec).exits(0);
        assertThat(folder.resolve("calls")).doesNotExist();
        assertThat(Cli.run("run", spec).exits(1).err())
                .contains("sluice.yaml:1:", "passwordCommand 'sh' ended with exit code 1");

        Files.delete(folder.resolve("calls"));
        Files.writeString(folder.resolve("vault"), db.password() + "\n");
        Files.copy(spec, folder.resolve("u.yaml"));
        assertThat(Cli.run("run", folder).exits(0).toString())
                .contains("2 loaded")
                .doesNotContain(db.password());
        assertThat(folder.resolve("calls")).as("once for all pipelines").hasContent("asked");
    }

    private Set<List<String>> sessions() {
        return Set.copyOf(
                db.query("SELECT pid FROM pg_sleep(0.05), LATERAL (SELECT pid FROM pg_stat_activity WHERE usename = '"
                        + db.user() + "') a"));
    }

    private Path spec(String password) throws IOException {
        Files.writeString(
                folder.resolve("sluice.yaml"),
                "connections: {db: {url: '%s', user: %s, %s}}".formatted(db.url(), db.user(), password));
        return Files.writeString(
                folder.resolve("t.yaml"), "source: {connection: db, table: t}\nsink: {path: 'lake/${name}'}");
    }
}
