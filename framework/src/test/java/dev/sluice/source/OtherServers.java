package dev.sluice.source;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.source.mysql.MySqlDialect;
import dev.sluice.source.oracle.OracleDialect;
import dev.sluice.source.sqlserver.SqlServerDialect;
import dev.sluice.testing.Containers;
import dev.sluice.testing.Daemon;
import java.time.Duration;
import java.util.function.Function;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.JdbcDatabaseContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.mssqlserver.MSSQLServerContainer;
import org.testcontainers.oracle.OracleContainer;

/**
 * The servers that no Debian package has. Each is the empty database that SLUICE_TEST_{NAME}_URL, _USER and _PASSWORD
 * name, or else a container. With neither, its tests are skipped.
 */
final class OtherServers {
    private static final String MYSQL_PASSWORD = "owner-of-a-throwaway-server";
    private static final Duration START = Duration.ofMinutes(10);

    private OtherServers() {}

    static Origin mysql() {
        return find("MYSQL", new MySqlDialect(), dialect -> {
            // Testcontainers' own class for MySQL needs Oracle's driver.
            GenericContainer<?> container = new GenericContainer<>("mysql:8.4")
                    .withEnv("MYSQL_ROOT_PASSWORD", MYSQL_PASSWORD)
                    .withEnv("MYSQL_DATABASE", "test")
                    .withExposedPorts(3306)
                    .waitingFor(Wait.forLogMessage(".*ready for connections.*port: 3306 .*", 1));
            start(container);
            return Origin.server(
                    dialect,
                    "jdbc:mysql://" + Daemon.LOOPBACK + ":" + container.getFirstMappedPort()
                            + "/test?allowPublicKeyRetrieval=true",
                    "root",
                    MYSQL_PASSWORD);
        });
    }

    /** Microsoft's image starts only for someone who has accepted its licence, which a test cannot do for them. */
    static Origin sqlServer() {
        return find("SQLSERVER", new SqlServerDialect(), dialect -> {
            assumeTrue(
                    "Y".equals(System.getenv("ACCEPT_EULA")),
                    "Set ACCEPT_EULA=Y to accept the licence of SQL Server's image");
            return started(
                    dialect, new MSSQLServerContainer("mcr.microsoft.com/mssql/server:2022-latest").acceptLicense());
        });
    }

    static Origin oracle() {
        return find(
                "ORACLE",
                new OracleDialect(),
                dialect -> started(dialect, new OracleContainer("gvenzl/oracle-free:23-faststart")));
    }

    private static Origin find(String name, Dialect dialect, Function<Dialect, Origin> container) {
        String prefix = "SLUICE_TEST_" + name;
        String url = System.getenv(prefix + "_URL");
        if (url != null) {
            return Origin.server(dialect, url, System.getenv(prefix + "_USER"), System.getenv(prefix + "_PASSWORD"));
        }
        assumeTrue(Containers.dockerAnswers(), "Docker does not answer, and " + prefix + "_URL names no server");
        return container.apply(dialect);
    }

    private static Origin started(Dialect dialect, JdbcDatabaseContainer<?> container) {
        start(container);
        return Origin.server(dialect, container.getJdbcUrl(), container.getUsername(), container.getPassword());
    }

    private static void start(GenericContainer<?> container) {
        container
                .withStartupTimeout(START)
                .withCreateContainerCmdModifier(Containers::bindToLoopback)
                .start();
    }
}
