package dev.sluice.testing;

/** A running database server on loopback. */
public interface Server {
    /** Makes an empty database with a role of its own that may only SELECT. */
    TestDatabase newDatabase();
}
