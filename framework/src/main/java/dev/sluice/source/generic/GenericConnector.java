package dev.sluice.source.generic;

import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.source.jdbc.Drivers;
import java.sql.Connection;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;

final class GenericConnector implements Connector {
    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        return Drivers.connect(endpoint, properties, "the jar of this database's JDBC driver");
    }

    @Override
    public void prepare(Session session) {
        session.jdbc(connection -> {
            try {
                // Some drivers refuse the call inside a transaction, even if it changes nothing.
                if (connection.getAutoCommit()) {
                    connection.setReadOnly(true);
                    connection.setClientInfo("ApplicationName", "sluice");
                }
            } catch (SQLClientInfoException | SQLFeatureNotSupportedException ignored) {
                // JDBC makes both optional.
            }
            return connection;
        });
        if (session.jdbc(connection -> connection.getMetaData().supportsTransactions())) {
            Drivers.neverCommit(session);
        }
    }
}
