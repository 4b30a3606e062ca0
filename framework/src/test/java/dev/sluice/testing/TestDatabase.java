package dev.sluice.testing;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One test's database. Sluice reads it at {@link #url()} as {@link #user()}; the test writes as its owner. */
public final class TestDatabase {
    private final RunningServer writes;
    private final RunningServer reads;
    private final String name;

    TestDatabase(RunningServer writes, RunningServer reads, String name) {
        this.writes = writes;
        this.reads = reads;
        this.name = name;
    }

    public String name() {
        return name;
    }

    public String url() {
        return reads.url(name);
    }

    /** A role that may only SELECT, from tables made later too. */
    public String user() {
        return name + "_reader";
    }

    public String password() {
        return "s3cret-of-" + name;
    }

    public boolean isPostgres() {
        return writes.kind() == RunningServer.Kind.POSTGRES;
    }

    /** A new session of the owner, on the primary. */
    public Connection connect() throws SQLException {
        return writes.connect(name);
    }

    /** Runs statements in one session of the owner, and waits until {@link #url()} shows their effect. */
    public void execute(String... sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String each : sql) {
                statement.execute(each);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        awaitCatchUp();
    }

    /** The rows of a query by the owner, as the driver prints them; NULL is null. */
    public List<List<String>> query(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first column of a query's first row. */
    public String value(String sql) {
        return query(sql).get(0).get(0);
    }

    /** On a standby, waits until it shows everything that the primary has committed; elsewhere returns at once. */
    public void awaitCatchUp() {
        if (!reads.equals(writes)) {
            String replayed = "SELECT pg_last_wal_replay_lsn() >= '%s'"
                    .formatted(writes.system().value("SELECT pg_current_wal_flush_lsn()"));
            Await.until("the standby", () -> reads.system().value(replayed).equals("t"));
        }
    }

    @Override
    public String toString() {
        return url();
    }
}
