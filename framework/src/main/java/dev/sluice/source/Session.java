package dev.sluice.source;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One read-only connection to a source. Failures come out as {@link SourceException}. */
public final class Session implements AutoCloseable {
    private static final Set<Session> OPEN = ConcurrentHashMap.newKeySet();
    private static final int SMALL_FETCH = 5_000;

    static {
        // An executor that is told to end would leave its statements running.
        Runtime.getRuntime().addShutdownHook(new Thread(Session::cancelAll, "sluice-cancel"));
    }

    private final Endpoint endpoint;
    private final Connection connection;
    private volatile @Nullable Statement running;

    /** Code that talks JDBC. */
    public interface Work<I, O> {
        O on(I input) throws SQLException;
    }

    /** Takes one row of a result. */
    public interface RowHandler {
        void accept(ResultSet row) throws SQLException;
    }

    private Session(Endpoint endpoint, Connection connection) {
        this.endpoint = endpoint;
        this.connection = connection;
    }

    public static Session open(Endpoint endpoint) {
        Properties properties = new Properties();
        properties.putAll(endpoint.properties());
        Optional.ofNullable(endpoint.user()).ifPresent(user -> properties.setProperty("user", user));
        Optional.ofNullable(endpoint.password()).ifPresent(password -> properties.setProperty("password", password));
        Connector connector = endpoint.dialect().connector();
        Session session;
        try {
            session = new Session(endpoint, connector.connect(endpoint, properties));
        } catch (SQLException e) {
            throw SourceException.of(endpoint, e);
        }
        OPEN.add(session);
        try {
            connector.prepare(session);
            String init = endpoint.sessionInitStatement();
            if (init != null) {
                session.execute(init);
                // The statement may tune the session, but not make it writable or change how values print.
                connector.prepare(session);
            }
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Stops the statements of every session in this JVM. */
    public static void cancelAll() {
        OPEN.forEach(Session::cancel);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Sql sql() {
        return endpoint.dialect().sql();
    }

    public <O> O jdbc(Work<Connection, O> work) {
        try {
            return work.on(connection);
        } catch (SQLException e) {
            throw SourceException.of(endpoint, e);
        }
    }

    public void execute(String sql) {
        statement(statement -> statement.execute(sql));
    }

    public <O> O query(String sql, int fetchSize, Work<ResultSet, O> work) {
        return statement(statement -> {
            statement.setFetchSize(fetchSize);
            try (ResultSet result = statement.executeQuery(sql)) {
                return work.on(result);
            }
        });
    }

    public void forEach(String sql, RowHandler handler) {
        query(sql, SMALL_FETCH, result -> {
            while (result.next()) {
                handler.accept(result);
            }
            return result;
        });
    }

    public List<TextRow> rows(String sql) {
        List<TextRow> rows = new ArrayList<>();
        forEach(sql, result -> rows.add(TextRow.of(result)));
        return rows;
    }

    /** The first rows of a query that may end in ORDER BY. */
    public List<TextRow> firstRows(String select, int count) {
        return statement(statement -> {
            statement.setMaxRows(count);
            statement.setFetchSize(count);
            List<TextRow> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(sql().limit(select, count))) {
                while (result.next()) {
                    rows.add(TextRow.of(result));
                }
            }
            return rows;
        });
    }

    /** The values of the second column, in order, under each value of the first. */
    public Map<String, List<String>> groups(String sql) {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        for (TextRow row : rows(sql)) {
            groups.computeIfAbsent(row.text(0), key -> new ArrayList<>()).add(row.text(1));
        }
        return groups;
    }

    /** The first column of the first row; empty if there is no row, or it is NULL. */
    public Optional<String> value(String sql) {
        return rows(sql).stream().findFirst().flatMap(row -> row.optional(0));
    }

    /** As {@link #value}, with 0 for none. */
    public long number(String sql) {
        return value(sql).map(text -> new BigDecimal(text).longValue()).orElse(0L);
    }

    private <O> O statement(Work<Statement, O> work) {
        return jdbc(open -> {
            try (Statement statement = open.createStatement()) {
                Duration timeout = endpoint.queryTimeout();
                if (timeout != null) {
                    statement.setQueryTimeout((int) Math.max(1, timeout.toSeconds()));
                }
                running = statement;
                return work.on(statement);
            } finally {
                running = null;
            }
        });
    }

    public void cancel() {
        try {
            endpoint.dialect().connector().cancel(connection, running);
        } catch (SQLException ignored) {
            // The statement has ended, which is all that was wanted.
        }
    }

    @Override
    public void close() {
        OPEN.remove(this);
        try (connection) {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException ignored) {
            // Nothing was written, so a session that is already gone has lost nothing.
        }
    }
}
