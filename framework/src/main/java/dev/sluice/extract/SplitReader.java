package dev.sluice.extract;

import dev.sluice.source.Session;
import dev.sluice.source.Wire;
import dev.sluice.type.Batch;
import java.io.Serializable;
import java.util.List;

/** Reads the statement of one split. It is made on the driver, and runs in a task. */
interface SplitReader extends Serializable {
    void read(Session session, Batch into);

    /** The dialect's own reader. */
    record Direct(String sql, List<Wire> wires, int fetchSize) implements SplitReader {
        @Override
        public void read(Session session, Batch into) {
            session.endpoint().dialect().directReader().orElseThrow().read(session, sql, wires, fetchSize, into);
        }
    }
}
