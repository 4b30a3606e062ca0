package dev.sluice.bench;

import dev.sluice.testing.LocalServer;
import dev.sluice.testing.RunningServer;
import dev.sluice.testing.Standby;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The benchmark's servers, started when first needed, and the data in them, generated once. */
final class Sources implements AutoCloseable {
    private static final List<String> POSTGRES_SETTINGS = List.of(
            "shared_buffers=1GB",
            "maintenance_work_mem=1GB",
            "random_page_cost=1.1",
            "timezone=UTC",
            // These only make generating quicker, and keep the server idle while the clock runs.
            "fsync=off",
            "full_page_writes=off",
            "wal_level=minimal",
            "max_wal_senders=0",
            "autovacuum=off");
    private static final List<String> MARIADB_SETTINGS = List.of(
            "innodb-buffer-pool-size=4G",
            "innodb-log-file-size=1G",
            "innodb-flush-log-at-trx-commit=0",
            "innodb-doublewrite=0",
            "default-time-zone=+00:00",
            "character-set-server=utf8mb4");

    private final Path folder;
    private final Map<String, LocalServer> servers = new HashMap<>();

    Sources(Path folder) {
        this.folder = folder;
    }

    /** The case's data, which must not be changed. */
    TestDatabase original(Case work) throws IOException {
        return filled(serverOf(work), work);
    }

    /** The case's data, read through a standby. It has a primary of its own, which keeps the log that it needs. */
    TestDatabase standby(Case work) throws IOException {
        List<String> settings = new ArrayList<>(POSTGRES_SETTINGS);
        settings.addAll(List.of("wal_level=replica", "max_wal_senders=4"));
        LocalServer primary = LocalServer.postgres(folder.resolve("primary"), settings);
        servers.put("primary", primary);
        TestDatabase database = filled(primary.server(), work);
        LocalServer replica = LocalServer.postgresStandby(
                Files.createDirectories(Race.scratch(folder).resolve("standby")), primary.server(), settings);
        servers.put("standby", replica);
        return new Standby(primary.server(), replica.server()).replicaOf(database);
    }

    private static TestDatabase filled(RunningServer server, Case work) throws IOException {
        TestDatabase database = server.database(work.databaseName());
        database.execute("CREATE TABLE IF NOT EXISTS finished (n int)");
        if (database.query("SELECT n FROM finished").isEmpty()) {
            System.err.println("Generating " + database.name());
            for (String table : work.tableNames()) {
                database.execute("DROP TABLE IF EXISTS " + table);
                database.execute(work.shape().statements(table, work.rows()));
            }
            if (database.isPostgres()) {
                database.execute("VACUUM (FREEZE, ANALYZE)", "CHECKPOINT");
            }
            database.execute("INSERT INTO finished VALUES (1)");
        }
        return database;
    }

    /** A fresh copy of the case's data, always at the same URL. */
    TestDatabase copy(Case work) throws IOException {
        TestDatabase original = original(work);
        TestDatabase copy = serverOf(work).database("changing");
        original.execute(
                "DROP DATABASE " + copy.name(), "CREATE DATABASE " + copy.name() + " TEMPLATE " + original.name());
        copy.execute("GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + copy.user(), "CHECKPOINT");
        return copy;
    }

    private RunningServer serverOf(Case work) throws IOException {
        boolean mariadb = work.shape() == Shape.MARIADB;
        String name = mariadb ? "mariadb" : "postgres";
        if (!servers.containsKey(name)) {
            servers.put(
                    name,
                    mariadb
                            ? LocalServer.mariadb(folder.resolve(name), MARIADB_SETTINGS)
                            : LocalServer.postgres(folder.resolve(name), POSTGRES_SETTINGS));
        }
        return servers.get(name).server();
    }

    @Override
    public void close() throws IOException {
        for (LocalServer server : servers.values()) {
            server.close();
        }
    }
}
