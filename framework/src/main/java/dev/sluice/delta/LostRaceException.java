package dev.sluice.delta;

import dev.sluice.error.SluiceException;

/** Another writer committed first, and this run committed nothing. */
public final class LostRaceException extends SluiceException {
    private static final long serialVersionUID = 1;

    LostRaceException(DeltaTable table, Throwable cause) {
        super("Another writer changed " + table + " during the run, so nothing was committed. Run again.", cause);
    }
}
