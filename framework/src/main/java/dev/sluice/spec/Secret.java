package dev.sluice.spec;

/** A value that is looked up only when it is needed, and is never shown. */
public interface Secret {
    /** The value, already known to {@link dev.sluice.error.Secrets}. Throws a SluiceException if it cannot be had. */
    String reveal();
}
