package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A new user's way from a database to verified tables, with no spec edited. */
class JourneyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void discoverValidateRunVerify(boolean postgres) throws IOException {
        TestDatabase database = (postgres ? Servers.postgres() : Servers.mariadb()).newDatabase();
        database.execute(
                "CREATE TABLE Artist (ArtistId int PRIMARY KEY, Name varchar(120))",
                "INSERT INTO Artist VALUES (1, 'Mötley'), (2, NULL)",
                "CREATE TABLE PlaylistTrack (PlaylistId int, TrackId int, PRIMARY KEY (PlaylistId, TrackId))",
                "INSERT INTO PlaylistTrack VALUES (1, 1), (1, 2), (2, 1)",
                "CREATE TABLE Invoice (InvoiceId int PRIMARY KEY, Total numeric(10,2), LastUpdate timestamp(6) NULL)",
                "INSERT INTO Invoice VALUES (1, 1.98, '2021-01-01 00:00:00'), (2, 3.96, '2022-01-02 00:00:00')");
        Map<String, String> env = project(database);
        Path specs = folder.resolve("specs");

        Cli.run(env, "discover", "db", "--out", specs).exits(0);
        Cli.run("validate", specs).exits(0);
        assertThat(Cli.run(env, "run", specs, "--json").exits(0).json("/rows/inserted"))
                .containsExactly("2", "2", "3");
        assertThat(Cli.run(env, "verify", specs, "--json").exits(0).json("/status"))
                .containsExactly("equal", "equal", "equal");

        Path invoice = specs.resolve("invoice.yaml");
        database.execute("UPDATE Invoice SET Total = 2.00 WHERE InvoiceId = 1");
        assertThat(Cli.run(env, "verify", invoice).exits(1).out()).containsIgnoringCase("InvoiceId=1");
        assertThat(Cli.run(env, "verify", invoice, "--repair").exits(0).out()).contains("repaired");
        assertThat(Cli.run("show", invoice).exits(0).out()).contains("2.00").doesNotContain("1.98");
        assertThat(Cli.run("maintain", invoice).exits(0).out()).contains("invoice: compacted");
    }

    @Test
    void oneFailureDoesNotStopTheRest() throws IOException {
        TestDatabase database = Servers.postgres().newDatabase();
        database.execute("CREATE TABLE t (id int PRIMARY KEY)", "INSERT INTO t VALUES (1)");
        Map<String, String> env = project(database);
        Path metrics = folder.resolve("metrics/sluice.prom");
        Files.writeString(folder.resolve("a.yaml"), "source: {connection: db, table: missing}");
        Files.writeString(folder.resolve("c.yaml"), "source: {connection: db, table: t}");
        assertThat(Cli.run(env, "run", folder).exits(1).out()).contains("1 loaded, 1 failed");

        Files.writeString(folder.resolve("b.yaml"), "source: {connection: db, tabel: t}");
        Cli refused = Cli.run(Map.of("PW", "not-the-password"), "run", folder, "--json", "--metrics", metrics)
                .exits(2);
        assertThat(refused.json("/status")).containsExactly("failed", "failed", "failed");
        assertThat(refused.err())
                .contains("Did you mean 'table'?", "Cannot log in")
                .doesNotContain("not-the-password", "\tat ");
        assertThat(metrics)
                .content()
                .contains(
                        "sluice_run_failed{pipeline=\"c\"} 1", "sluice_last_success_timestamp_seconds{pipeline=\"c\"}");

        Path page = folder.resolve("status.html");
        Cli.run("status", folder, "--html", page).exits(2);
        assertThat(page)
                .content()
                .containsSubsequence(
                        "<h2>a</h2>",
                        "No runs yet",
                        "<h2>b</h2>",
                        "Unknown key",
                        "<h2>c</h2>",
                        "Cannot log in",
                        "1 inserted");
    }

    private Map<String, String> project(TestDatabase database) throws IOException {
        Files.writeString(folder.resolve("sluice.yaml"), """
                connections: {db: {url: '%s', user: %s, password: '${env:PW}'}}
                defaults: {sink: {path: 'lake/${name}'}}
                """.formatted(database.url(), database.user()));
        return Map.of("PW", database.password());
    }
}
