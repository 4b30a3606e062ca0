package dev.sluice.source.sqlserver;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.source.jdbc.Drivers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

final class SqlServerConnector implements Connector {
    /** TEXTSIZE would cut long values, and ROWCOUNT a result. In a deadlock, the source's own work wins. */
    private static final String SETTINGS = """
            SET QUOTED_IDENTIFIER ON; SET ANSI_NULLS ON; SET CONCAT_NULL_YIELDS_NULL ON; SET TEXTSIZE 2147483647;
            SET ROWCOUNT 0; SET DEADLOCK_PRIORITY LOW""";

    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        properties.setProperty("applicationName", "sluice");
        properties.setProperty("responseBuffering", "adaptive");
        Connection connection = new SQLServerDriver().connect(endpoint.url(), properties);
        if (connection == null) {
            throw new SQLException("the URL should look like jdbc:sqlserver://host:1433;databaseName=shop", "08001");
        }
        return connection;
    }

    @Override
    public void prepare(Session session) {
        session.execute(SETTINGS);
        Drivers.neverCommit(session);
    }

    @Override
    public Failure classify(SQLException e) {
        return switch (e.getErrorCode()) {
            // A deadlock; a lock wait; a snapshot lost to DDL; then Azure's moves, fail-overs and limits.
            case 1205, 1222, 3961, 10928, 10929, 40197, 40501, 40613, 49918, 49919, 49920 -> Failure.PASSING;
            case 18452, 18456, 18486, 18487, 18488 -> Failure.LOGIN;
            case 229, 230, 262, 297, 916 -> Failure.DENIED;
            // No such database; Azure's firewall.
            case 4060, 40615 -> Failure.UNREACHABLE;
            default -> {
                if ("HY008".equals(e.getSQLState())) {
                    yield Failure.TIMEOUT;
                }
                // The driver has one state for a server that never answered and for one that went away.
                yield String.valueOf(e.getMessage()).contains("TCP/IP")
                        ? Failure.UNREACHABLE
                        : Connector.super.classify(e);
            }
        };
    }
}
