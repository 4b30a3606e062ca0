package dev.sluice.discover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Cli;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoverTest {
    private static TestDatabase database;

    @TempDir
    Path folder;

    @BeforeAll
    static void tables() {
        database = Servers.postgres().newDatabase();
        database.execute(
                "CREATE TABLE customers (id int PRIMARY KEY, \"LastName\" text, email text, address_id int, balance numeric, created_at timestamptz, updated_at timestamptz)",
                "CREATE TABLE invoices (id int PRIMARY KEY, invoice_date timestamp, created_at timestamp, updated_by text)",
                "CREATE TABLE log (line text, modified timestamp)",
                "CREATE TABLE \"../Odd: ${env:X}\n#\" (\"Sku\" int PRIMARY KEY, sku int, phone text)",
                "CREATE TABLE sluice (id int)",
                "CREATE VIEW recent AS SELECT * FROM invoices",
                "CREATE TABLE events (id int PRIMARY KEY) PARTITION BY RANGE (id)",
                "CREATE TABLE events_1 PARTITION OF events FOR VALUES FROM (0) TO (9)");
    }

    @Test
    void writesAValidSpecForEachTable() throws IOException {
        assertThat(discover("").exits(0).json("/name"))
                .containsExactly("_odd_env_x_", "customers", "events", "invoices", "log", "sluice_2");
        Cli.run("validate", folder).exits(0);
        assertThat(load("_odd_env_x_").source().table().text()).isEqualTo("public.\"../Odd: ${env:X}\n#\"");
        assertThat(load("_odd_env_x_").transform().rename()).hasToString("{sku=sku_2}");
        assertThat(load("customers").watermark().columns()).hasToString("[updated_at]");
        assertThat(load("invoices").watermark()).isNull();
        assertThat(load("log").watermark()).isNull();
        assertThat(spec("log")).content().startsWith("# yaml-language-server: $schema=.sluice/pipeline.schema.json\n");
    }

    @Test
    void itsSuggestionsWorkOnceUncommented() throws IOException {
        discover("", "--tables", "public.cust*").exits(0);
        Files.writeString(spec("customers"), Files.readString(spec("customers")).replaceAll("(?m)^# ( |\\w+:$)", "$1"));
        assertThat(load("customers").customSchema()).hasToString("{balance=decimal(38,10)}");
        assertThat(load("customers").transform().mask()).hasToString("{LastName=REDACT, email=REDACT}");
    }

    @Test
    void omitsWhatTheDefaultsSupply() throws IOException {
        discover("defaults: {source: {connection: db}, watermark: {column: updated_at}, sink: {path: 'lake/${name}'}}")
                .exits(0);
        assertThat(Files.readAllLines(spec("customers")))
                .filteredOn(line -> line.matches(" *\\w.*"))
                .containsExactly("source:", "  table: public.customers");
        assertThat(load("invoices").watermark()).isNull();
    }

    @Test
    void takesAViewOnlyByNameAndNeverOverwrites() throws IOException {
        assertThat(discover("", "--tables", "recent,EVENTS_1").exits(0).json("/status"))
                .containsExactly("written", "written");
        Files.writeString(spec("recent"), "mine");
        assertThat(discover("", "--tables", "recent").exits(0).json("/status")).containsExactly("kept");
        assertThat(spec("recent")).hasContent("mine");
        assertThat(discover("", "--tables", "public.invoces").exits(1).err())
                .contains("Did you mean 'public.invoices'?");
    }

    private Cli discover(String more, String... flags) throws IOException {
        Files.writeString(
                folder.resolve("sluice.yaml"),
                "connections: {db: {url: '%s', user: %s, password: '${env:PW}'}}\n%s"
                        .formatted(database.url(), database.user(), more));
        return Cli.run(
                Map.of("PW", database.password()),
                Stream.concat(Stream.of("discover", "db", "--json", "--out", folder.resolve("specs")), Stream.of(flags))
                        .toArray());
    }

    private Path spec(String name) {
        return folder.resolve("specs/" + name + ".yaml");
    }

    private Pipeline load(String name) {
        return new SpecLoader(Map.of()).load(spec(name));
    }
}
