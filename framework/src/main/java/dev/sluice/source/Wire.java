package dev.sluice.source;

/** How a reader takes a selected value from the database. */
public enum Wire {
    /** The driver's or the protocol's own form of the Delta type: an integer, a float, a boolean, a decimal, bytes. */
    NATIVE,
    /** Characters, which {@link dev.sluice.type.TextValues} reads as the column's type. */
    TEXT,
    /** As TEXT, but taken as bytes, since the database does not vouch that they are UTF-8. */
    UTF8,
    /** The sixteen bytes of a UUID, which become its text. */
    UUID
}
