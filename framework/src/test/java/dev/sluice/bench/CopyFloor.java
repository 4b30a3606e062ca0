package dev.sluice.bench;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.postgresql.PGConnection;

/**
 * The least that a load can cost: binary {@code COPY} on one connection a core, thrown away. It takes the arguments of
 * {@link SparkJob}.
 */
final class CopyFloor {
    private static final int CONNECTIONS = Runtime.getRuntime().availableProcessors();

    private CopyFloor() {}

    public static void main(String[] args) {
        IntStream.range(0, CONNECTIONS).parallel().forEach(part -> copy(args[0], args[1], args[3], part));
    }

    private static void copy(String url, String user, String table, int part) {
        try (Connection connection =
                        DriverManager.getConnection(url, user, System.getenv(Contender.PASSWORD_VARIABLE));
                Statement statement = connection.createStatement();
                ResultSet size = statement.executeQuery(
                        "SELECT pg_relation_size('" + table + "') / current_setting('block_size')::int")) {
            size.next();
            long pages = size.getLong(1) / CONNECTIONS + 1;
            String sql = "COPY (SELECT * FROM %s WHERE ctid >= '(%s,0)' AND ctid < '(%s,0)') TO STDOUT (FORMAT binary)"
                    .formatted(table, part * pages, (part + 1) * pages);
            connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql, OutputStream.nullOutputStream());
        } catch (SQLException | IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
