package dev.sluice.testing;

/** A streaming replica of a PostgreSQL server. */
public record Standby(RunningServer primary, RunningServer replica) implements Server {
    /** A database whose URL names the standby, and whose owner writes to the primary. */
    @Override
    public TestDatabase newDatabase() {
        return replicaOf(primary.newDatabase());
    }

    /** A database of the primary, read through the standby. */
    public TestDatabase replicaOf(TestDatabase database) {
        TestDatabase replicated = new TestDatabase(primary, replica, database.name());
        replicated.awaitCatchUp();
        return replicated;
    }

    /** Waits until the standby shows everything that the primary has committed. */
    public void awaitCatchUp() {
        replicaOf(primary.system());
    }
}
