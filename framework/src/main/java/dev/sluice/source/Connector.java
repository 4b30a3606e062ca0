package dev.sluice.source;

import static java.util.Objects.requireNonNullElse;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens, prepares and ends a database's sessions. */
public interface Connector {
    enum Failure {
        /** May well work if tried again: a dropped connection, too many clients, a conflict on a standby. */
        PASSING,
        UNREACHABLE,
        LOGIN,
        DENIED,
        TIMEOUT,
        /** The server cannot send a text as UTF-8. */
        ENCODING,
        OTHER
    }

    /** Connects; {@code properties} holds the user, the password and the spec's own properties. */
    Connection connect(Endpoint endpoint, Properties properties) throws SQLException;

    /** Makes a session read-only, names it, and pins all that affects how values print. Safe to call twice. */
    void prepare(Session session);

    /** Judges by SQLSTATE; a dialect adds its own codes. */
    default Failure classify(SQLException e) {
        String state = requireNonNullElse(e.getSQLState(), "");
        if (e instanceof SQLTimeoutException) {
            return Failure.TIMEOUT;
        }
        if (state.startsWith("28")) {
            return Failure.LOGIN;
        }
        if (state.equals("08001")) {
            return Failure.UNREACHABLE;
        }
        return state.startsWith("08") || state.startsWith("40") ? Failure.PASSING : Failure.OTHER;
    }

    /** Whether all sessions of a run can read as of one moment. */
    default boolean sharesSnapshots() {
        return false;
    }

    /** Begins a transaction that other sessions can join, and returns its name. */
    default String exportSnapshot(Session session) {
        throw new UnsupportedOperationException("This database shares no snapshot");
    }

    /** Readies a session to stream one split, inside {@code snapshot} if there is one. */
    default void beginRead(Session session, @Nullable String snapshot) {}

    /** Stops what the session is running. Called from another thread; {@code running} is null under Spark's reader. */
    default void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (running != null) {
            running.cancel();
        }
    }
}
