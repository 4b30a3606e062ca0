package dev.sluice.spec;

import dev.sluice.error.Location;

/** Text from a spec with the place where it stands, so that a later error can point there. */
public record Name(String text, Location at) {
    @Override
    public String toString() {
        return text;
    }
}
