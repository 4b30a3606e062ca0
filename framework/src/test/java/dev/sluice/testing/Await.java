package dev.sluice.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Waits for something that another process or thread does. */
public final class Await {
    /** Only keeps a broken test from hanging. */
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        try {
            while (!condition.call()) {
                if (Instant.now().isAfter(deadline)) {
                    throw new AssertionError("Gave up waiting for " + what);
                }
                Thread.sleep(25);
            }
        } catch (Exception e) {
            throw new IllegalStateException("Failed while waiting for " + what, e);
        }
    }
}
