package dev.sluice.source;

import dev.sluice.type.Batch;
import java.util.List;

/** Streams the rows of one statement into a batch. */
public interface RowReader {
    /** Reads to the end; {@code wires} says how each selected column arrives. */
    void read(Session session, String sql, List<Wire> wires, int fetchSize, Batch into);
}
