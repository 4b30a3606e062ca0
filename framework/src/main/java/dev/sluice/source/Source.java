package dev.sluice.source;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * One run's hold on a database: a control session, the snapshot that it keeps open, and the run's share of the
 * connection cap.
 */
public final class Source implements AutoCloseable {
    private final Endpoint endpoint;
    private final Semaphore cap;
    private final int limit;
    private int permits;
    private @Nullable Session control;
    private @Nullable String snapshot;

    Source(Endpoint endpoint, Semaphore cap, int limit) {
        this.endpoint = endpoint;
        this.cap = cap;
        this.limit = limit;
        // The snapshot's holder and one reader are taken together, or runs could each hold one and wait for ever.
        this.permits = canShareSnapshot() ? 2 : 1;
        cap.acquireUninterruptibly(permits);
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Dialect dialect() {
        return endpoint.dialect();
    }

    /** The session for everything but the splits. */
    public Session control() {
        if (control == null) {
            control = Session.open(endpoint);
        }
        return control;
    }

    public boolean canShareSnapshot() {
        return limit > 1 && dialect().connector().sharesSnapshots();
    }

    /** From here on, the control session and all splits read as of one moment, where the database allows it. */
    public void freeze() {
        if (canShareSnapshot()) {
            snapshot = dialect().connector().exportSnapshot(control());
        }
    }

    public @Nullable String snapshot() {
        return snapshot;
    }

    /** The most splits that the cap lets run at once. */
    public int maxReaders() {
        return limit - (canShareSnapshot() ? 1 : 0);
    }

    /** Makes room for up to {@code wanted} splits at once, and says for how many. It is at least one. */
    public int claimReaders(int wanted) {
        if (snapshot == null) {
            closeControl();
        }
        int holders = snapshot == null ? 0 : 1;
        while (permits - holders < wanted && permits < limit && cap.tryAcquire()) {
            permits++;
        }
        return Math.min(wanted, permits - holders);
    }

    private void closeControl() {
        if (control != null) {
            control.close();
            control = null;
        }
    }

    /** May be called more than once. */
    @Override
    public void close() {
        closeControl();
        cap.release(permits);
        permits = 0;
    }
}
