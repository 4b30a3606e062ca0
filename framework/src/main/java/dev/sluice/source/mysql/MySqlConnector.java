package dev.sluice.source.mysql;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

final class MySqlConnector implements Connector {
    /** The server's modes that a spec's own SQL may rely on. The others change values, or refuse zero dates. */
    private static final Set<String> KEPT_MODES =
            Set.of("ANSI_QUOTES", "PIPES_AS_CONCAT", "NO_BACKSLASH_ESCAPES", "IGNORE_SPACE", "NO_UNSIGNED_SUBTRACTION");

    /** Sorting must look at the whole of a key, as comparing does. A reader may pause while it writes a file. */
    private static final String SETTINGS = """
            SET NAMES utf8mb4, time_zone = '+00:00', sql_mode = '%s', sql_auto_is_null = 0, sql_big_selects = 1,
            sql_select_limit = 18446744073709551615, max_sort_length = 8192, net_write_timeout = 3600, wait_timeout = 86400""";

    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        Configuration given =
                Configuration.parse(endpoint.url().replaceFirst("(?i)^jdbc:\\w+:", "jdbc:mariadb:"), properties);
        String attributes = given.connectionAttributes();
        return Driver.connect(given.toBuilder()
                .connectionAttributes((attributes == null ? "" : attributes + ",") + "program_name:sluice")
                .allowLocalInfile(false)
                .allowMultiQueries(false)
                .createDatabaseIfNotExist(false)
                .autocommit(true)
                .tinyInt1isBit(false)
                .build());
    }

    @Override
    public void prepare(Session session) {
        String modes = Stream.concat(
                        Stream.of("ALLOW_INVALID_DATES"),
                        Stream.of(session.value("SELECT @@sql_mode").orElse("").split(","))
                                .filter(KEPT_MODES::contains))
                .collect(joining(","));
        Duration timeout = session.endpoint().queryTimeout();
        StringBuilder settings = new StringBuilder(SETTINGS.formatted(modes));
        if (isMariaDb(session)) {
            settings.append(", query_cache_type = OFF");
            if (timeout != null) {
                settings.append(", max_statement_time = ").append(BigDecimal.valueOf(timeout.toMillis(), 3));
            }
        } else if (timeout != null) {
            settings.append(", max_execution_time = ").append(timeout.toMillis());
        }
        set(session, settings.toString());
        set(session, "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY");
    }

    /** Without the session's timeout, for which the driver would wrap the statement in one that undoes it. */
    static void set(Session session, String sql) {
        session.jdbc(connection -> {
            try (Statement statement = connection.createStatement()) {
                return statement.execute(sql);
            }
        });
    }

    private static boolean isMariaDb(Session session) {
        return session.jdbc(
                connection -> driver(connection).getContext().getVersion().isMariaDBServer());
    }

    static org.mariadb.jdbc.Connection driver(Connection connection) throws SQLException {
        return connection.unwrap(org.mariadb.jdbc.Connection.class);
    }

    @Override
    public Failure classify(SQLException e) {
        return switch (e.getErrorCode()) {
            // Too many clients, for the server or the user; shutting down; a lock wait; a changed table; killed.
            case 1040, 1203, 1226, 1053, 1205, 1412, 1615, 1927, 4031 -> Failure.PASSING;
            // Interrupted; out of time on MariaDB, and on MySQL.
            case 1317, 1969, 3024 -> Failure.TIMEOUT;
            case 1044, 1142, 1143, 1227, 1345, 1370 -> Failure.DENIED;
            // The password is wrong or has expired, the host is not allowed, or the account is locked.
            case 1045, 1130, 1698, 1820, 1862, 3118, 4151 -> Failure.LOGIN;
            // No such database.
            case 1049 -> Failure.UNREACHABLE;
            default ->
                String.valueOf(e.getMessage()).matches("(?s).*(Socket fail to connect|Could not connect to).*")
                        ? Failure.UNREACHABLE
                        : Connector.super.classify(e);
        };
    }

    @Override
    public void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (!connection.isClosed()) {
            driver(connection).cancelCurrentQuery();
        }
    }
}
