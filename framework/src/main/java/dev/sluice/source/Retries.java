package dev.sluice.source;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.Supplier;

/** Tries again, with back-off, what failed for a reason that passes. */
public final class Retries {
    private static final int ATTEMPTS = 4;
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

    private Retries() {}

    public static <T> T of(Supplier<T> work) {
        Duration pause = FIRST_PAUSE;
        for (int attempt = 1; ; attempt++) {
            try {
                return work.get();
            } catch (SourceException e) {
                if (!e.isPassing() || attempt == ATTEMPTS) {
                    throw e;
                }
                Uninterruptibles.sleepUninterruptibly(pause);
                pause = pause.multipliedBy(2);
            }
        }
    }
}
