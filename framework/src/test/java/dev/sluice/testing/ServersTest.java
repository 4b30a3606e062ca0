package dev.sluice.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Other tests prove little if their role may write, or their standby is none. */
class ServersTest {
    static Stream<Server> servers() {
        return Stream.of(Servers.postgres(), Servers.postgresStandby(), Servers.mariadb());
    }

    @ParameterizedTest
    @MethodSource("servers")
    void theRoleNeedsItsPasswordAndMayOnlySelect(Server server) throws SQLException {
        TestDatabase database = server.newDatabase();
        database.execute("CREATE TABLE t (id int)", "INSERT INTO t VALUES (7)");

        try (Connection reader = DriverManager.getConnection(database.url(), database.user(), database.password());
                Statement statement = reader.createStatement();
                ResultSet rows = statement.executeQuery("SELECT id FROM t")) {
            assertThat(rows.next()).isTrue();
            assertThatThrownBy(() -> statement.execute("DELETE FROM t"))
                    .hasMessageFindingMatch("denied|read-only transaction");
        }
        assertThatThrownBy(() -> DriverManager.getConnection(database.url(), database.user(), "wrong"))
                .hasMessageContaining("password");
    }

    @Test
    void theStandbyIsInRecovery() {
        assertThat(Servers.postgresStandby().replica().system().value("SELECT pg_is_in_recovery()"))
                .isEqualTo("t");
    }
}
