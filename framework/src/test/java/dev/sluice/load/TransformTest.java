package dev.sluice.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.sluice.cli.Cli;
import dev.sluice.report.RunReport;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransformTest {
    /** With no repeats, so that compression would leave them as they are. */
    private static final String EMAIL = "qXz7@kW3j.fB9";

    private static final String PHONE = "hY5c+Ju2-Gd8";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"POSTGRES, direct", "POSTGRES, spark", "MARIADB, direct"})
    void masksThenRenamesThenAddsAndNoClearValueIsKept(Kind kind, String reader) throws IOException {
        TestDatabase db = kind.newDatabase();
        db.execute(
                "CREATE TABLE t (email varchar(40) PRIMARY KEY, phone varchar(20), pin int, ts " + kind.instantType
                        + ")",
                "INSERT INTO t VALUES ('" + EMAIL + "', '" + PHONE + "', 42, " + kind.now + "), ('other', NULL, NULL, "
                        + kind.now + ")");
        Lab lab = new Lab(db, folder)
                .spec(
                        "source: {table: t, reader: " + reader + "}",
                        "watermark: {column: ts}",
                        "split: {numPartitions: 2}",
                        "transform:",
                        "  mask: {email: hash, phone: redact, pin: hash}",
                        "  rename: {email: who}",
                        "  add: {start: 'left(who, 4)', both: \"concat_ws('/', start, phone)\"}",
                        "checks: {rules: [{name: no-pin, expect: pin IS NULL, onFail: warn}]}",
                        "sink: {properties: {delta.enableChangeDataFeed: 'true'}}");
        String key = lab.env().get("MASK_KEY");
        UnaryOperator<String> hash = text ->
                Hashing.hmacSha256(key.getBytes(UTF_8)).hashString(text, UTF_8).toString();
        String who = hash.apply(EMAIL);

        List<Cli> commands =
                new ArrayList<>(List.of(lab.cli("plan").exits(0), lab.cli("run").exits(0)));
        db.execute("UPDATE t SET pin = 43, ts = " + kind.now + " WHERE pin = 42");
        commands.add(lab.cli("run").exits(0));

        assertThat(lab.rows("who", "phone", "pin", "both"))
                .hasSize(2)
                .contains(who + "|null|" + hash.apply("43") + "|" + who.substring(0, 4));
        assertThat(lab.rows("pin")).contains("null");
        assertThat(commands.get(2).err()).contains("who=" + who);
        assertThat(commands.toString()).doesNotContain(EMAIL, PHONE, key);
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile))
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain(EMAIL, PHONE, key, db.password()));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "spark"})
    void aMaskedKeyIsShownMaskedAndStillFindsDeletedRows(String reader) {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        db.execute(
                "CREATE TABLE t (n numeric(7,3), email text PRIMARY KEY)",
                "INSERT INTO t VALUES ('NaN', '" + EMAIL + "'), (1, 'other')");
        Lab lab = new Lab(db, folder)
                .spec(
                        "source: {table: t, reader: " + reader + "}",
                        "transform: {mask: {email: hash}}",
                        "sink: {mode: merge, onDelete: delete}");
        assertThat(lab.error()).containsPattern("email=[0-9a-f]{64}").doesNotContain(EMAIL);

        db.execute("UPDATE t SET n = 2 WHERE n = 'NaN'");
        lab.run();
        db.execute("DELETE FROM t WHERE n = 2");
        lab.run();
        lab.assertEqualsSource("t", "n");
    }

    @Test
    void anEditStopsAnIncrementalRun() {
        TestDatabase db = table();
        Lab lab = new Lab(db, folder);
        Consumer<String> transform =
                block -> lab.spec("source: {table: t}", "watermark: {column: id}", "transform: " + block);
        transform.accept("{mask: {v: hash}, add: {next: id + 1}}");
        lab.run();

        transform.accept("{add: {next: id  +  1}, mask: {V: hash}}");
        assertThat(lab.run().status()).isEqualTo(RunReport.Status.UNCHANGED);
        assertThat(Cli.run(
                                Map.of("PASSWORD", db.password(), "MASK_KEY", "another-key-for-masks"),
                                "run",
                                lab.specFile())
                        .exits(1)
                        .err())
                .contains("in its mask key", "--full-refresh");
        for (String edit : List.of(
                "{mask: {v: redact}, add: {next: id + 1}}",
                "{mask: {v: hash}, add: {next: id + 1}, rename: {v: w}}",
                "{mask: {v: hash}, add: {next: id + 2}}")) {
            transform.accept(edit);
            assertThat(lab.error()).contains("its transform", "--full-refresh", "--accept-change");
        }

        lab.run("--accept-change");
        assertThat(lab.rows("id", "next")).contains("1|2");
        lab.run("--full-refresh");
        assertThat(lab.rows("id", "next")).contains("1|3");
    }

    @Test
    void aColumnThatIsNewAtEachRunIsNoChange() {
        TestDatabase db = table();
        Lab lab = new Lab(db, folder)
                .spec(
                        "source: {table: t}",
                        "sink: {mode: merge}",
                        "transform: {add: {tag: uuid(), short: 'left(TAG, 8)', at: now()}}");
        lab.run();
        db.execute("UPDATE t SET v = 'new' WHERE id = 1");
        assertThat(lab.run().rows().updated()).isEqualTo(1);
    }

    @Test
    void addsAStructAndAMap() {
        TestDatabase db = table();
        Lab lab = new Lab(db, folder)
                .spec("source: {table: t}", "transform: {add: {pair: 'struct(id, v)', tags: 'map(v, id)'}}");
        lab.run();
        assertThat(lab.sink().filter("pair.v = 'v3' AND tags['v3'] = 3").count())
                .isEqualTo(1);
        lab.cli("verify").exits(0);
    }

    @Test
    void aBadExpressionIsNamedAndCommitsNothing() {
        Lab lab = new Lab(table(), folder);
        Map.of(
                        "idd + 1",
                        "`idd`",
                        "id +",
                        "Syntax error",
                        "sum(id) OVER ()",
                        "from that row alone",
                        "explode(array(id))",
                        "from that row alone",
                        "input_file_name()",
                        "read files",
                        "NULL",
                        "cannot store",
                        "make_interval(id)",
                        "cannot store")
                .forEach((sql, message) -> assertThat(
                                lab.spec("source: {table: t}", "transform: {add: {x: '" + sql + "'}}")
                                        .error())
                        .contains("t.yaml:2:22: ", message)
                        .doesNotContain("__sluice"));
        assertThat(lab.spec("source: {table: t}", "transform: {add: {x: int(v)}}")
                        .error())
                .contains("cannot be cast");
        assertThat(lab.spec("source: {table: t}", "transform: {add: {V: id}}").error())
                .contains("'v' and 'V'");
    }

    private static TestDatabase table() {
        TestDatabase db = Kind.POSTGRES.newDatabase();
        db.execute(
                "CREATE TABLE t (id int PRIMARY KEY, v text)",
                "INSERT INTO t SELECT n, 'v' || n FROM generate_series(1, 9) n");
        return db;
    }
}
