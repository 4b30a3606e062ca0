package dev.sluice.source.oracle;

import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.source.jdbc.Drivers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

final class OracleConnector implements Connector {
    /** The driver takes these from the JVM's locale. Sorting by language would disagree with comparing by bytes. */
    private static final String SETTINGS = """
            ALTER SESSION SET TIME_ZONE = '+00:00' NLS_NUMERIC_CHARACTERS = '.,' NLS_CALENDAR = 'GREGORIAN' \
            NLS_DATE_LANGUAGE = 'AMERICAN' NLS_SORT = BINARY NLS_COMP = BINARY""";

    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        properties.setProperty("v$session.program", "sluice");
        return Drivers.connect(endpoint, properties, "Oracle's ojdbc11.jar, which Sluice does not bundle,");
    }

    @Override
    public void prepare(Session session) {
        Drivers.neverCommit(session);
        session.execute(SETTINGS);
    }

    /** Not for the planning session: a read-only transaction sees nothing that commits after it has begun. */
    @Override
    public void beginRead(Session session, @Nullable String snapshot) {
        session.jdbc(connection -> {
            connection.rollback();
            return connection;
        });
        session.execute("SET TRANSACTION READ ONLY");
    }

    @Override
    public Failure classify(SQLException e) {
        return switch (e.getErrorCode()) {
            // Too many sessions or processes; killed; a deadlock; starting or stopping; DDL just now; snapshot too old.
            case 18, 20, 2391, 12516, 12519, 12520, 28, 60, 1033, 1089, 1466, 1555 -> Failure.PASSING;
            // The connection broke.
            case 3113, 3114, 3135, 17008, 17410 -> Failure.PASSING;
            case 1013 -> Failure.TIMEOUT;
            case 1005, 1017, 1045, 28000, 28001 -> Failure.LOGIN;
            case 1031, 41900 -> Failure.DENIED;
            case 12154, 12170, 12505, 12514, 12541, 17868 -> Failure.UNREACHABLE;
            default -> Connector.super.classify(e);
        };
    }
}
