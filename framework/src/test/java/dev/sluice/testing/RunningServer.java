package dev.sluice.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Where a server listens, and how its superuser signs in. */
public record RunningServer(Kind kind, int port) implements Server {
    static final String OWNER_PASSWORD = "owner-of-a-throwaway-server";
    /** Has daylight saving, and differs from the time zone of the tests' JVM. */
    static final String TIME_ZONE = "America/New_York";

    private static final AtomicInteger DATABASES = new AtomicInteger();

    /** What differs between the two kinds of server. */
    public enum Kind {
        POSTGRES(
                "postgresql",
                "postgres",
                "postgres",
                "CREATE ROLE {user} LOGIN PASSWORD '{password}'",
                "ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO {user}",
                "ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO {user}"),
        MARIADB(
                "mariadb",
                "root",
                "mysql",
                "CREATE USER {user} IDENTIFIED BY '{password}'",
                "GRANT SELECT ON {database}.* TO {user}");

        private final String scheme;
        private final String owner;
        private final String systemDatabase;
        private final String readerScript;

        Kind(String scheme, String owner, String systemDatabase, String... readerStatements) {
            this.scheme = scheme;
            this.owner = owner;
            this.systemDatabase = systemDatabase;
            this.readerScript = String.join(";", readerStatements);
        }
    }

    @Override
    public TestDatabase newDatabase() {
        return database("test" + DATABASES.incrementAndGet());
    }

    /** The database of this name, made if the server has none yet. */
    public TestDatabase database(String name) {
        TestDatabase database = new TestDatabase(this, this, name);
        String databases = kind == Kind.POSTGRES ? "SELECT datname FROM pg_database" : "SHOW DATABASES";
        if (!system().query(databases).contains(List.of(name))) {
            system().execute("CREATE DATABASE " + name);
            database.execute(kind.readerScript
                    .replace("{user}", database.user())
                    .replace("{password}", database.password())
                    .replace("{database}", name)
                    .split(";"));
        }
        return database;
    }

    TestDatabase system() {
        return new TestDatabase(this, this, kind.systemDatabase);
    }

    boolean answers() {
        return !system().query("SELECT 1").isEmpty();
    }

    String url(String database) {
        return "jdbc:%s://%s:%s/%s".formatted(kind.scheme, Daemon.LOOPBACK, port, database);
    }

    Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(url(database), kind.owner, OWNER_PASSWORD);
    }
}
