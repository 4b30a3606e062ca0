package dev.sluice.extract;

import dev.sluice.testing.Await;
import dev.sluice.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Holds a source's statements at one row, so that a test can act in the middle of a split. */
final class Gate implements AutoCloseable {
    private final TestDatabase db;
    private final Connection holder;

    Gate(TestDatabase db) throws SQLException {
        this.db = db;
        this.holder = db.connect();
        try (Statement statement = holder.createStatement()) {
            statement.execute(db.isPostgres() ? "SELECT pg_advisory_lock(1)" : "SELECT GET_LOCK(DATABASE(), 0)");
        }
    }

    /** A condition that is true, but waits at the row with this id while the gate is shut. */
    static String at(TestDatabase db, int id) {
        return db.isPostgres()
                ? "CASE WHEN id = " + id + " THEN pg_advisory_xact_lock_shared(1) IS NOT NULL ELSE true END"
                : "IF(id = " + id + ", GET_LOCK(DATABASE(), 300) + RELEASE_LOCK(DATABASE()) = 2, true)";
    }

    /** As {@link #at}, for a filter on PostgreSQL: the planner's own statements pass. */
    static String filter(TestDatabase db, int id) {
        return "CASE WHEN current_query() LIKE 'COPY%' THEN " + at(db, id) + " ELSE true END";
    }

    /** The id of the session that waits, once one does. */
    String awaitSession() {
        String waiting = db.isPostgres()
                ? "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
                : "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND state = 'User lock'";
        Await.until("a split to reach the gate", () -> !db.query(waiting).isEmpty());
        return db.value(waiting);
    }

    @Override
    public void close() throws SQLException {
        holder.close();
    }
}
