package dev.sluice.type;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One value cannot be stored exactly. {@link Batch} adds the column and the row's key. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int SHOWN_CHARACTERS = 60;

    private final @Nullable DeltaType holder;

    /** @param problem finishes a sentence about the value, as in "is not a number" */
    public BadValueException(String value, String problem) {
        this("'" + StringUtils.abbreviate(value, SHOWN_CHARACTERS) + "' " + problem, DeltaType.STRING);
    }

    BadValueException(String message, @Nullable DeltaType holder) {
        super(message);
        this.holder = holder;
    }

    static BadValueException ofNoType(String message) {
        return new BadValueException(message, (DeltaType) null);
    }

    /** A type that would hold the value, if there is one. */
    @Nullable
    DeltaType holder() {
        return holder;
    }
}
