package dev.sluice.incremental;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Sluice;
import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.TableSnapshot;
import dev.sluice.plan.RunOptions;
import dev.sluice.report.Progress;
import dev.sluice.report.RunReport;
import dev.sluice.spec.SpecLoader;
import dev.sluice.storage.Storage;
import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSpark;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A source table {@code t} and the pipeline that copies it. In SQL, {@code {instant}}, {@code {local}} and {@code {now}} are the server's own. */
final class Copy {
    final TestDatabase db;
    final Lab lab;
    private final Kind kind;

    Copy(Kind kind, Path folder, String columns) {
        this(kind, kind.newDatabase(), folder);
        sql("CREATE TABLE t (" + columns + ")");
    }

    Copy(Kind kind, TestDatabase db, Path folder) {
        this.kind = kind;
        this.db = db;
        this.lab = new Lab(db, folder);
    }

    /** The usual table, with rows 1 to {@code rows} stamped ten hours ago. */
    static Copy of(Kind kind, Path folder, int rows) {
        return new Copy(kind, folder, "id bigint PRIMARY KEY, v varchar(20), ts {instant}")
                .sql("INSERT INTO t SELECT n, concat('v', n), " + hoursAgo(10) + " FROM " + kind.series(rows))
                .spec();
    }

    static String hoursAgo(int hours) {
        return "{now} - INTERVAL '" + hours + "' HOUR";
    }

    /** A spec with the watermark {@code ts}, and these lines. */
    Copy spec(String... more) {
        return specBy("{column: ts}", more);
    }

    Copy specBy(String watermark, String... more) {
        lab.spec("source: {table: t}", "watermark: " + watermark, String.join("\n", more));
        return this;
    }

    Copy sql(String... statements) {
        db.execute(Stream.concat(Stream.of(inUtc()), Stream.of(statements).map(this::spelt))
                .toArray(String[]::new));
        return this;
    }

    /** Gives some rows a new value and stamp. */
    Copy update(String value, String where) {
        return sql("UPDATE t SET v = '" + value + "', ts = {now} WHERE " + where);
    }

    Transaction begin() throws SQLException {
        return new Transaction();
    }

    /** Runs, and checks the counts of real changes. */
    RunReport loads(long inserted, long updated, long deleted, String... flags) {
        RunReport report = lab.run(flags);
        assertThat(report.status()).isEqualTo(RunReport.Status.LOADED);
        assertThat(report.rows()).isEqualTo(new RunReport.Rows(report.rows().read(), inserted, updated, deleted));
        assertThat(report.warnings()).noneMatch(warning -> warning.startsWith("Could not"));
        return report;
    }

    /** Runs, and checks that no row was read and nothing committed. */
    void rests() {
        assertThat(changesNothing().splits()).isEmpty();
    }

    RunReport changesNothing(String... flags) {
        long version = lab.version();
        RunReport report = lab.run(flags);
        assertThat(report.status()).isEqualTo(RunReport.Status.UNCHANGED);
        assertThat(lab.version()).isEqualTo(version);
        return report;
    }

    /** Runs through the Java API, so that a test can act between the run's steps. */
    RunReport run(Progress progress) {
        try (Sluice sluice = Sluice.create(progress)) {
            return sluice.run(new SpecLoader(lab.env()).load(lab.specFile()), RunOptions.DEFAULT);
        }
    }

    /** Does something once the source is read, and before the commit. */
    RunReport runInterruptedBy(Runnable event) {
        return run(new Progress() {
            @Override
            public void step(String pipeline, String description) {
                if (description.equals("loading")) {
                    event.run();
                }
            }
        });
    }

    void assertEqual() {
        lab.assertEqualsSource("t", "id", "v");
    }

    /** Sluice writes deletion vectors and commits by its own code, so both of Delta's readers must agree on them. */
    void assertSparkAgrees(String... columns) {
        assertThat(text(lab.sink(), columns)).isEqualTo(lab.rows(columns));
    }

    void assertEqualForBothReaders() {
        assertEqual();
        assertSparkAgrees("id", "v");
    }

    /** As {@link Lab#rows} prints them. */
    static List<String> text(Dataset<Row> rows, String... columns) {
        return rows.selectExpr(columns).collectAsList().stream()
                .map(row -> row.mkString("|"))
                .sorted()
                .toList();
    }

    /** Runs Spark SQL as another user of the table would; {@code {sink}} is the table. */
    Dataset<Row> onSink(String sql) {
        return TestSpark.session().sql(sql.replace("{sink}", "delta.`" + lab.sinkFolder() + "`"));
    }

    TableSnapshot snapshot() {
        return new DeltaTable(Storage.of(Map.of()), lab.sinkFolder().toString())
                .snapshot()
                .orElseThrow();
    }

    /** What {@code plan} says of promise 3. */
    String protection() {
        return lab.cli("plan", "--json")
                .exits(0)
                .json()
                .get(0)
                .at("/promises/2")
                .toString();
    }

    private String inUtc() {
        return db.isPostgres() ? "SET TIME ZONE 'UTC'" : "SET time_zone = '+00:00'";
    }

    private String spelt(String sql) {
        return sql.replace("{instant}", kind.instantType)
                .replace("{local}", db.isPostgres() ? "timestamp" : "datetime(6)")
                .replace("{now}", kind.now);
    }

    /** A writer's session, whose work stays invisible until it commits. */
    final class Transaction implements AutoCloseable {
        private final Connection connection = db.connect();

        private Transaction() throws SQLException {
            run(inUtc());
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            connection.setAutoCommit(false);
        }

        Transaction run(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute(spelt(sql));
            }
            return this;
        }

        void commit() throws SQLException {
            connection.commit();
        }

        void rollBack() throws SQLException {
            connection.rollback();
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }
}
