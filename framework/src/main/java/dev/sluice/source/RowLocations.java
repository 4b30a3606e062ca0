package dev.sluice.source;

/** A table's physical order, which can be split without an index. */
public interface RowLocations {
    /** A column that is not the table's own, and that orders rows as they are stored. */
    SourceColumn column();

    /** Whether rows lie so far out of this column's order that each range of it would touch most of the table. */
    boolean scatters(SourceColumn indexed);
}
