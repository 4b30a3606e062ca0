package dev.sluice.source.postgres;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.source.SourceException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

final class PostgresConnector implements Connector {
    private static final String SETTINGS = """
            SET default_transaction_read_only = on; SET application_name = 'sluice'; SET TimeZone = 'UTC';
            SET DateStyle = 'ISO'; SET IntervalStyle = 'postgres'; SET extra_float_digits = 3; SET bytea_output = 'hex';
            SET standard_conforming_strings = on; SET idle_in_transaction_session_timeout = 0;
            SET max_parallel_workers_per_gather = 0; SELECT set_config(name, 'off', false) FROM pg_settings WHERE name = 'jit'""";

    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        properties.setProperty("ApplicationName", "sluice");
        properties.putIfAbsent("assumeMinServerVersion", "11");
        properties.putIfAbsent("tcpKeepAlive", "true");
        Connection connection = new Driver().connect(endpoint.url(), properties);
        if (connection == null) {
            throw new SQLException("the URL should look like jdbc:postgresql://host:5432/database", "08001");
        }
        return connection;
    }

    @Override
    public void prepare(Session session) {
        Duration timeout = session.endpoint().queryTimeout();
        session.execute(SETTINGS + (timeout == null ? "" : "; SET statement_timeout = " + timeout.toMillis()));
    }

    @Override
    public Failure classify(SQLException e) {
        return switch (requireNonNullElse(e.getSQLState(), "")) {
            // Too many clients; shut down by an administrator or a crash; starting up; a conflict with recovery.
            case "53300", "57P01", "57P02", "57P03", "57P04" -> Failure.PASSING;
            case "57014" -> Failure.TIMEOUT;
            case "22021", "22P05" -> Failure.ENCODING;
            case "42501" -> Failure.DENIED;
            case "08004" -> Failure.LOGIN;
            case "3D000" -> Failure.UNREACHABLE;
            default -> Connector.super.classify(e);
        };
    }

    @Override
    public boolean sharesSnapshots() {
        return true;
    }

    @Override
    public String exportSnapshot(Session session) {
        beginRead(session, null);
        return session.value("SELECT pg_export_snapshot()").orElseThrow();
    }

    @Override
    public void beginRead(Session session, @Nullable String snapshot) {
        session.jdbc(connection -> {
            // The driver streams a result set only inside a transaction.
            connection.setAutoCommit(false);
            return connection;
        });
        session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        if (snapshot != null) {
            try {
                session.execute("SET TRANSACTION SNAPSHOT " + session.sql().text(snapshot));
            } catch (SourceException e) {
                throw new SourceException(
                        Failure.PASSING, "The session that held the run's snapshot has ended. " + e.getMessage());
            }
        }
    }

    @Override
    public void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
    }
}
