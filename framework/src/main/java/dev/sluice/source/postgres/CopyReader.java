package dev.sluice.source.postgres;

import dev.sluice.source.RowReader;
import dev.sluice.source.Session;
import dev.sluice.source.Wire;
import dev.sluice.type.BadValueException;
import dev.sluice.type.Batch;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads a query by binary {@code COPY}, the cheapest form for the server to send and for us to decode. */
final class CopyReader implements RowReader {
    /** The signature, the flags, and the length of an extension that no server sends. */
    private static final int HEADER_BYTES = 19;

    @Override
    public void read(Session session, String sql, List<Wire> wires, int fetchSize, Batch into) {
        BinaryValues values = new BinaryValues();
        Wire[] columns = wires.toArray(Wire[]::new);
        session.jdbc(connection -> {
            CopyOut copy = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY (" + sql + ") TO STDOUT (FORMAT binary)");
            try {
                // The server sends each row as one message; the first also holds the header.
                int start = HEADER_BYTES;
                for (byte[] row = copy.readFromCopy(); row != null; row = copy.readFromCopy()) {
                    readRow(row, start, columns, values, into);
                    start = 0;
                }
            } finally {
                if (copy.isActive()) {
                    // Anything else on this connection would wait for the rest of the rows.
                    connection.abort(Runnable::run);
                }
            }
            return copy;
        });
    }

    private static void readRow(byte[] row, int start, Wire[] columns, BinaryValues values, Batch into) {
        if (BinaryValues.int16(row, start) < 0) {
            return;
        }
        int at = start + Short.BYTES;
        for (int i = 0; i < columns.length; i++) {
            int length = BinaryValues.int32(row, at);
            at += Integer.BYTES;
            if (length < 0) {
                into.vector(i).putNull();
                continue;
            }
            try {
                values.put(into.vector(i), columns[i], row, at, length);
            } catch (BadValueException e) {
                into.reject(i, e);
            }
            at += length;
        }
        into.endRow();
    }
}
