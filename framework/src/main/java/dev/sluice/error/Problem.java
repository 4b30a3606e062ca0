package dev.sluice.error;

/** One thing wrong with a spec or a project file. */
public record Problem(Location at, String message) {
    @Override
    public String toString() {
        return at + ": " + message;
    }
}
