package dev.sluice.source.generic;

import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.source.jdbc.Drivers;
import java.sql.Connection;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;

final class GenericConnector implements Connector {
    /** By the sub-protocol of the URL. */
    private static final Map<String, String> JARS = Map.of(
            "db2",
            "jcc.jar",
            "as400",
            "jt400.jar",
            "derby",
            "derby.jar and derbyshared.jar",
            "sap",
            "ngdbc.jar",
            "snowflake",
            "snowflake-jdbc.jar",
            "redshift",
            "redshift-jdbc42.jar",
            "teradata",
            "terajdbc.jar",
            "firebirdsql",
            "jaybird.jar",
            "duckdb",
            "duckdb_jdbc.jar",
            "trino",
            "trino-jdbc.jar");

    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        String jar = JARS.get(StringUtils.substringBefore(StringUtils.substringAfter(endpoint.url(), ":"), ":"));
        return Drivers.connect(
                endpoint, properties, "the jar of this database's JDBC driver" + (jar == null ? "" : " (" + jar + ")"));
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
