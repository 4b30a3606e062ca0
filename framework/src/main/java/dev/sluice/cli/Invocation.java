package dev.sluice.cli;

import dev.sluice.Sluice;
import dev.sluice.error.SluiceException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the commands of one invocation share. The engine is made only for a command that asks for it. */
final class Invocation implements AutoCloseable {
    private final Map<String, String> env;
    private final Console console;
    private final ProgressDisplay progress;
    private @Nullable Sluice engine;
    private boolean cancelled;

    Invocation(Map<String, String> env, Console console, boolean isTerminal) {
        this.env = env;
        this.console = console;
        this.progress = new ProgressDisplay(console, isTerminal);
    }

    Map<String, String> env() {
        return env;
    }

    Console console() {
        return console;
    }

    ProgressDisplay progress() {
        return progress;
    }

    synchronized Sluice engine() {
        if (cancelled) {
            throw new SluiceException("Not started, because Sluice was told to stop.");
        }
        if (engine == null) {
            engine = Sluice.create(progress);
        }
        return engine;
    }

    synchronized void cancel() {
        cancelled = true;
        if (engine != null) {
            engine.cancel();
        }
    }

    @Override
    public synchronized void close() {
        if (engine != null) {
            engine.close();
        }
    }
}
