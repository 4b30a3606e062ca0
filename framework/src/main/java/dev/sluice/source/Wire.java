package dev.sluice.source;

import dev.sluice.type.TextValues;
import dev.sluice.type.Vector;

/** How a reader takes a selected value from the database. */
public enum Wire {
    /** The driver's or the protocol's own form of the Delta type: an integer, a float, a boolean, a decimal, bytes. */
    NATIVE,
    /** Characters, which {@link TextValues} reads as the column's type. */
    TEXT,
    /** As TEXT, but taken as bytes, since the database does not vouch that they are UTF-8. */
    UTF8,
    /** The sixteen bytes of a UUID, which become its text. */
    UUID;

    /** Puts a text that came as bytes, which are checked unless the database vouches for them. */
    public void putText(Vector into, byte[] bytes, int from, int length) {
        if (this == UTF8) {
            TextValues.putChecked(into, bytes, from, length);
        } else {
            TextValues.put(into, bytes, from, length);
        }
    }
}
