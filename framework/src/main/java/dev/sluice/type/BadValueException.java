package dev.sluice.type;

import org.apache.commons.lang3.StringUtils;

/** One value cannot be stored exactly. {@link Batch} adds the column and the row's key. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int SHOWN_CHARACTERS = 60;

    /** @param problem finishes a sentence about the value, as in "is not a number" */
    public BadValueException(String value, String problem) {
        super("'" + StringUtils.abbreviate(value, SHOWN_CHARACTERS) + "' " + problem);
    }
}
