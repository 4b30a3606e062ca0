package dev.sluice.error;

/** A failure whose message says what went wrong, where, and what to do. */
public class SluiceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SluiceException(String message) {
        super(message);
    }

    public SluiceException(String message, Throwable cause) {
        super(message, cause);
    }
}
