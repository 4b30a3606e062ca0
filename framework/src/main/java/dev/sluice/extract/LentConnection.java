package dev.sluice.extract;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.reflect.Reflection;
import dev.sluice.source.JdbcTimes;
import dev.sluice.type.BadValueException;
import dev.sluice.type.Batch;
import dev.sluice.type.TextValues;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/**
 * Lends a task's session to Spark's JDBC source. Left to itself, that would commit and close the session, take a
 * driver's text for a time although the JVM's zone may have moved it, put a question mark for broken text, and fetch as many
 * long rows as short ones.
 */
record LentConnection(int maxFetch) implements Function1<Object, Connection>, Serializable {
    private static final ThreadLocal<Loan> LENT = new ThreadLocal<>();
    private static final long FETCH_BYTES = 16 << 20;

    private record Loan(Connection connection, Batch into) {}

    /** Spark asks for the connection on the thread that reads. */
    static void lend(Connection connection, Batch into, Runnable reading) {
        LENT.set(new Loan(connection, into));
        try {
            reading.run();
        } finally {
            LENT.remove();
        }
    }

    @Override
    public Connection apply(Object partition) {
        Loan loan = requireNonNull(LENT.get());
        Connection connection = loan.connection();
        return Reflection.newProxy(Connection.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "commit", "close" -> null;
            case "prepareStatement" -> watched((PreparedStatement) call(connection, method, arguments), loan.into());
            default -> call(connection, method, arguments);
        });
    }

    private PreparedStatement watched(PreparedStatement statement, Batch into) {
        return Reflection.newProxy(
                PreparedStatement.class,
                (proxy, method, arguments) -> method.getName().equals("executeQuery")
                        ? Reflection.newProxy(ResultSet.class, new Rows(statement.executeQuery(), into, maxFetch))
                        : call(statement, method, arguments));
    }

    private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNullElse(e.getCause(), e);
        }
    }

    private static final class Rows implements InvocationHandler {
        private final ResultSet rows;
        private final JdbcTimes times;
        private final Batch into;
        private final int maxFetch;
        private long seen;
        private long rowBytes;
        private long longestRow = 1;
        private int fetch;

        Rows(ResultSet rows, Batch into, int maxFetch) throws SQLException {
            this.rows = rows;
            this.times = new JdbcTimes(rows);
            this.into = into;
            this.maxFetch = maxFetch;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            if (method.getName().equals("next")) {
                return next();
            }
            Object value = method.getName().equals("getString") && arguments[0] instanceof Integer column
                    ? text(column)
                    : call(rows, method, arguments);
            rowBytes += value instanceof String text ? text.length() : value instanceof byte[] bytes ? bytes.length : 0;
            return value;
        }

        private @Nullable String text(int column) throws SQLException {
            String text = times.text(column);
            try {
                return text == null ? null : TextValues.requireUnicode(text);
            } catch (BadValueException e) {
                into.reject(column - 1, e);
                return null;
            }
        }

        /** Fetches no more rows than it has seen, and fewer if one of them was long. */
        private boolean next() throws SQLException {
            longestRow = Math.max(longestRow, rowBytes);
            rowBytes = 0;
            int wanted = (int)
                    Math.max(1, Math.min(maxFetch, Math.min(Long.highestOneBit(seen++), FETCH_BYTES / longestRow)));
            if (wanted != fetch) {
                fetch = wanted;
                try {
                    rows.setFetchSize(wanted);
                } catch (SQLException ignored) {
                    // It is only a hint. A real failure comes again with the next row.
                }
            }
            return rows.next();
        }
    }
}
