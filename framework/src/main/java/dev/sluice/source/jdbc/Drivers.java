package dev.sluice.source.jdbc;

import dev.sluice.error.SluiceException;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;

/** Connects through a driver that the user supplies. */
public final class Drivers {
    private Drivers() {}

    /** Explains a missing driver; {@code jar} names the driver's jar in that sentence. */
    public static Connection connect(Endpoint endpoint, Properties properties, String jar) throws SQLException {
        try {
            DriverManager.getDriver(endpoint.url());
        } catch (SQLException e) {
            throw new SluiceException("No JDBC driver accepts " + endpoint + ". Check the url, and put " + jar
                    + " into the `drivers` folder of Sluice's installation, or name it in SLUICE_CLASSPATH.");
        }
        return DriverManager.getConnection(endpoint.url(), properties);
    }

    /** Where a database has no read-only sessions, nothing is committed: a session rolls back as it closes. */
    public static void neverCommit(Session session) {
        session.jdbc(connection -> {
            connection.setAutoCommit(false);
            return connection;
        });
    }
}
