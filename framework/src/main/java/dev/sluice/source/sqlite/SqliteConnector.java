package dev.sluice.source.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.error.SluiceException;
import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

final class SqliteConnector implements Connector {
    static final String HASH = "sluice_crc32";
    private static final Pattern URL = Pattern.compile("(?is)jdbc:sqlite:(file:(?://(?=/))?)?([^?]*)(.*)");
    private static final String BUSY_MILLIS = "30000";

    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        Matcher url = URL.matcher(endpoint.url());
        if (!url.matches()) {
            throw new SQLException("the URL should look like jdbc:sqlite:shop.db", "08001");
        }
        String path = url.group(1) == null
                ? url.group(2)
                : URLDecoder.decode(url.group(2).replace("+", "%2B"), UTF_8);
        Path file = Path.of(endpoint.folder()).resolve(path).toAbsolutePath().normalize();
        if (!Files.isRegularFile(file)) {
            throw new SluiceException("There is no SQLite database at " + file
                    + ". Check the connection's url; a relative path starts at " + endpoint.folder() + ".");
        }
        properties.putIfAbsent("busy_timeout", BUSY_MILLIS);
        SQLiteConfig config = new SQLiteConfig(properties);
        config.setReadOnly(true);
        Connection connection = JDBC.createConnection(
                "jdbc:sqlite:" + file.toUri().toASCIIString() + url.group(3), config.toProperties());
        Function.create(connection, HASH, new Crc32(), 1, Function.FLAG_DETERMINISTIC);
        return connection;
    }

    @Override
    public void prepare(Session session) {
        session.execute("PRAGMA query_only = ON");
    }

    @Override
    public Failure classify(SQLException e) {
        return switch (e.getErrorCode() & 0xff) {
            // Busy; locked.
            case 5, 6 -> Failure.PASSING;
            // Interrupted.
            case 9 -> Failure.TIMEOUT;
            default -> Connector.super.classify(e);
        };
    }

    @Override
    public void cancel(Connection connection, @Nullable Statement running) throws SQLException {
        if (!connection.isClosed()) {
            connection.unwrap(SQLiteConnection.class).getDatabase().interrupt();
        }
    }

    /** SQLite has no hash function of its own. */
    private static final class Crc32 extends Function {
        @Override
        protected void xFunc() throws SQLException {
            String text = value_text(0);
            if (text == null) {
                result();
            } else {
                CRC32 crc = new CRC32();
                crc.update(text.getBytes(UTF_8));
                result(crc.getValue());
            }
        }
    }
}
