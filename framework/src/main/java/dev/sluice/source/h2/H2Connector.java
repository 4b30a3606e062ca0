package dev.sluice.source.h2;

import dev.sluice.source.Connector;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.source.jdbc.Drivers;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.Driver;
import org.h2.api.ErrorCode;

final class H2Connector implements Connector {
    private static final Pattern EMBEDDED = Pattern.compile("(?is)jdbc:h2:(?:file:)?(?!\\w{2,}:|~)([^;]+)(.*)");

    @Override
    public Connection connect(Endpoint endpoint, Properties properties) throws SQLException {
        Matcher embedded = EMBEDDED.matcher(endpoint.url());
        String url = endpoint.url();
        if (embedded.matches()) {
            url = "jdbc:h2:file:"
                    + Path.of(endpoint.folder())
                            .resolve(embedded.group(1))
                            .toAbsolutePath()
                            .normalize() + embedded.group(2);
        }
        // H2 shares a file with other processes only if it may write to it.
        if (embedded.matches() && !url.toUpperCase(Locale.ROOT).contains("AUTO_SERVER")) {
            properties.setProperty("ACCESS_MODE_DATA", "r");
        }
        properties.setProperty("IFEXISTS", "TRUE");
        return new Driver().connect(url, properties);
    }

    @Override
    public void prepare(Session session) {
        session.execute("SET TIME ZONE 'UTC'; SET LAZY_QUERY_EXECUTION TRUE");
        Drivers.neverCommit(session);
    }

    @Override
    public Failure classify(SQLException e) {
        return switch (e.getErrorCode()) {
            case ErrorCode.DATABASE_NOT_FOUND_WITH_IF_EXISTS_1, ErrorCode.CONNECTION_BROKEN_1 -> Failure.UNREACHABLE;
            case ErrorCode.NOT_ENOUGH_RIGHTS_FOR_1 -> Failure.DENIED;
            case ErrorCode.LOCK_TIMEOUT_1 -> Failure.PASSING;
            default -> Connector.super.classify(e);
        };
    }
}
