package dev.sluice.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cli.Cli;
import dev.sluice.report.RunReport;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(names = {"POSTGRES", "MARIADB"})
class CareForTheSourceTest {
    private final Kind kind;
    private final TestDatabase db;
    private Lab lab;

    CareForTheSourceTest(Kind kind) {
        this.kind = kind;
        this.db = kind.newDatabase();
    }

    @BeforeEach
    void fill(@TempDir Path folder) {
        db.execute(
                "CREATE TABLE t (id bigint PRIMARY KEY, card varchar(9))",
                "INSERT INTO t SELECT n, 'secret' FROM " + kind.series(1600));
        lab = new Lab(db, folder).spec("source: {table: t}", "split: {numPartitions: 16}");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void splitsFitThroughTheRolesConnectionLimit(int limit) {
        db.execute(
                db.isPostgres()
                        ? "ALTER ROLE " + db.user() + " CONNECTION LIMIT " + limit
                        : "ALTER USER " + db.user() + " WITH MAX_USER_CONNECTIONS " + limit);

        RunReport run = lab.connection("maxConnections: " + limit).run();

        assertThat(run.splits()).hasSize(limit == 1 && db.isPostgres() ? 1 : 16);
        lab.assertEqualsSource("t", "id", "card");
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "spark"})
    void sessionsAreReadOnlyNamedAndPrepared(String reader) {
        String state = db.isPostgres()
                ? "concat(current_setting('transaction_read_only'), current_setting('application_name'), current_setting('work_mem'))"
                : "concat(@@tx_read_only + 0, @mark)";
        String init = db.isPostgres()
                ? "SET work_mem = '7MB'; SET default_transaction_read_only = off"
                : "SET @mark = 'ready', tx_read_only = 0";
        lab.connection("sessionInitStatement: \"" + init + "\"")
                .spec("source: {reader: " + reader + ", query: \"SELECT " + state + " AS state\"}")
                .run();

        assertThat(lab.rows("state")).containsExactly(db.isPostgres() ? "onsluice7MB" : "1ready");
    }

    @ParameterizedTest
    @ValueSource(strings = {"columns: id", "exclude: card"})
    void columnsThatAreLeftOutAreNeverAskedFor(String columns) {
        db.execute(
                db.isPostgres()
                        ? "REVOKE SELECT ON t FROM " + db.user()
                        : "REVOKE SELECT ON " + db.name() + ".* FROM " + db.user(),
                "GRANT SELECT (id) ON t TO " + db.user());
        // MariaDB does not even list a column that is not granted.
        String hidden = db.isPostgres() ? columns : "columns: id";

        lab.spec("source: {table: t, where: id < 3 OR id > 1599, " + hidden + "}", "split: {numPartitions: 2}")
                .run();

        assertThat(lab.sink().columns()).containsExactly("id");
        assertThat(lab.rows("id")).containsExactlyInAnyOrder("1", "2", "1600");
    }

    @Test
    void mistakesSayWhatToDo() throws IOException {
        assertThat(lab.spec("source: {table: tt}").error()).contains("t.yaml:1:", "'tt'", "Did you mean");
        assertThat(lab.spec("source: {table: t}", "customSchema: {crad: string}")
                        .error())
                .contains("t.yaml:2:", "'card'");
        assertThat(lab.spec("source: {table: t}", "customSchema: card STIRNG").error())
                .contains("t.yaml:2:", "STIRNG");
        assertThat(lab.spec("source: {table: t, where: nope = 1}").error()).contains("nope");
        assertThat(lab.spec("source: {table: t}", "sink: {path: t.yaml/below}").error())
                .contains("Cannot read or write the sink", "permissions");

        lab.spec("source: {table: t}");
        Cli wrong = Cli.run(Map.of("PASSWORD", "not-the-password", "MASK_KEY", "k"), "run", lab.specFile())
                .exits(1);
        assertThat(wrong.err())
                .contains("Cannot log in", "user and password")
                .doesNotContain("not-the-password")
                .hasLineCount(1);

        Path project = lab.specFile().resolveSibling("sluice.yaml");
        Files.writeString(project, Files.readString(project).replaceFirst(":\\d+/", ":" + unusedPort() + "/"));
        assertThat(lab.error()).contains("Cannot reach", "server is up").hasLineCount(1);
    }

    private static int unusedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"direct", "spark"})
    void twoGigabytesOfTextStreamThroughAHeapOfOne(String reader) throws Exception {
        db.execute("CREATE VIEW texts AS SELECT n AS id, repeat(md5(concat(n)), 160) AS body FROM "
                + kind.series(400_000));
        ProcessBuilder run = lab.spec("source: {table: texts, reader: " + reader + "}", "split: {strategy: single}")
                .process("run");
        run.environment().put("SLUICE_JAVA_OPTS", "-Xmx1g");

        assertThat(run.start().waitFor()).isZero();
        assertThat(lab.sink().filter("length(body) = 5120").count()).isEqualTo(400_000);
    }
}
