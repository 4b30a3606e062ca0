package dev.sluice.source;

import com.google.common.collect.Iterables;
import dev.sluice.source.mysql.MySqlDialect;
import dev.sluice.source.postgres.PostgresDialect;
import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A database of any kind: how Sluice reads it, and how its owner writes to it.
 *
 * @param preamble statements with which each of the owner's sessions begins
 */
record Origin(
        Dialect dialect,
        String url,
        @Nullable String user,
        @Nullable String password,
        Callable<Connection> owner,
        List<String> preamble) {
    static Origin postgres() {
        return of(new PostgresDialect(), Servers.postgres().newDatabase());
    }

    static Origin mariadb() {
        return of(new MySqlDialect(), Servers.mariadb().newDatabase()).beginningWith(MYSQL_PREAMBLE);
    }

    /** Lets zero and invalid dates in. */
    static final String MYSQL_PREAMBLE = "SET time_zone = '+00:00', sql_mode = 'ALLOW_INVALID_DATES'";

    private static Origin of(Dialect dialect, TestDatabase database) {
        return new Origin(dialect, database.url(), database.user(), database.password(), database::connect, List.of());
    }

    /** A database in a file, which its owner opens with some more options. */
    static Origin embedded(Dialect dialect, String url, String ownersOptions) {
        return new Origin(dialect, url, null, null, () -> DriverManager.getConnection(url + ownersOptions), List.of());
    }

    /** A server that Sluice reads as the owner. */
    static Origin server(Dialect dialect, String url, String user, String password) {
        return new Origin(
                dialect,
                url,
                user,
                password,
                () -> DriverManager.getConnection(url.replace("jdbc:mysql:", "jdbc:mariadb:"), user, password),
                List.of());
    }

    Origin beginningWith(String... statements) {
        return new Origin(dialect, url, user, password, owner, List.of(statements));
    }

    Origin at(String otherUrl) {
        return new Origin(dialect, otherUrl, user, password, owner, preamble);
    }

    void execute(String... statements) {
        execute(List.of(statements));
    }

    void execute(List<String> statements) {
        String running = "connecting";
        try (Connection connection = owner.call();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : Iterables.concat(preamble, statements)) {
                running = sql;
                statement.execute(sql);
            }
        } catch (Exception e) {
            throw new IllegalStateException(e.getMessage() + " in: " + running, e);
        }
    }

    /** A session as Sluice opens it. */
    Session session() {
        return Session.open(new Endpoint(dialect, url, ".", user, password, Map.of(), null, null));
    }

    String quote(String name) {
        return dialect.sql().quote(name);
    }

    static Table describe(Session session, String table) {
        Catalog catalog = session.endpoint().dialect().catalog();
        return catalog.describe(
                session,
                catalog.candidates(session, null, table).stream()
                        .filter(entry -> entry.name().equalsIgnoreCase(table))
                        .findFirst()
                        .orElseThrow());
    }
}
