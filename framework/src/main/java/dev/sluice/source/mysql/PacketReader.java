package dev.sluice.source.mysql;

import com.google.common.primitives.Bytes;
import dev.sluice.source.RowReader;
import dev.sluice.source.Session;
import dev.sluice.source.Wire;
import dev.sluice.type.Batch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.mariadb.jdbc.Statement;
import org.mariadb.jdbc.client.Client;
import org.mariadb.jdbc.client.ColumnDecoder;
import org.mariadb.jdbc.client.Completion;
import org.mariadb.jdbc.client.Context;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.socket.Reader;
import org.mariadb.jdbc.client.socket.Writer;
import org.mariadb.jdbc.client.util.ClosableLock;
import org.mariadb.jdbc.export.ExceptionFactory;
import org.mariadb.jdbc.message.ClientMessage;
import org.mariadb.jdbc.message.client.PreparePacket;
import org.mariadb.jdbc.message.server.ErrorPacket;
import org.mariadb.jdbc.message.server.PrepareResultPacket;

/**
 * Reads a query by the binary protocol, the cheapest form for the server to send. The driver connects and frames the
 * packets; rows are decoded in its buffer, with no result set between.
 */
final class PacketReader implements RowReader {
    private static final int COM_STMT_EXECUTE = 0x17;
    private static final int FULL_PACKET = 0xffffff;
    private static final byte ROW = 0;
    private static final byte ERROR = (byte) 0xff;

    /** A statement that the server has described and not yet run. */
    record Prepared(Client client, PrepareResultPacket statement) implements AutoCloseable {
        ColumnDecoder[] columns() {
            return statement.getColumns();
        }

        @Override
        public void close() throws SQLException {
            if (!client.isClosed()) {
                statement.close(client);
            }
        }
    }

    static Prepared prepare(Connection connection, String sql) throws SQLException {
        Client client = MySqlConnector.driver(connection).getClient();
        return new Prepared(client, (PrepareResultPacket)
                client.execute(new PreparePacket(sql), false).get(0));
    }

    @Override
    public void read(Session session, String sql, List<Wire> wires, int fetchSize, Batch into) {
        session.jdbc(connection -> {
            try (Prepared query = prepare(connection, sql)) {
                try {
                    return query.client().execute(new Execute(query, wires, into), false);
                } catch (RuntimeException e) {
                    // Anything else on this connection would get the rest of the rows.
                    connection.abort(Runnable::run);
                    throw e;
                }
            }
        });
    }

    private record Execute(Prepared query, List<Wire> wires, Batch into) implements ClientMessage, Completion {
        @Override
        public int encode(Writer writer, Context context) throws IOException {
            writer.initPacket();
            writer.writeByte(COM_STMT_EXECUTE);
            writer.writeInt(query.statement().getStatementId());
            // No cursor, and one iteration.
            writer.writeByte(0);
            writer.writeInt(1);
            writer.flush();
            return 1;
        }

        @Override
        public Completion readPacket(
                Statement statement,
                int fetchSize,
                long maxRows,
                int concurrency,
                int resultType,
                boolean closeOnCompletion,
                Reader reader,
                Writer writer,
                Context context,
                ExceptionFactory errors,
                ClosableLock lock,
                boolean trace,
                ClientMessage message,
                Consumer<String> redirect)
                throws IOException, SQLException {
            ReadableByteBuf header = next(reader, context, errors);
            ColumnDecoder[] columns = new ColumnDecoder[header.readIntLengthEncodedNotNull()];
            // MariaDB does not describe the columns again unless they have changed.
            if (context.canSkipMeta() && header.readByte() == 0) {
                columns = query.columns();
            } else {
                for (int i = 0; i < columns.length; i++) {
                    columns[i] =
                            context.getColumnDecoderFunction().apply(new ReadableByteBuf(reader.readPacket(false)));
                }
            }
            if (!context.isEofDeprecated()) {
                next(reader, context, errors);
            }
            BinaryRows rows = new BinaryRows(columns, wires, into);
            for (ReadableByteBuf row = next(reader, context, errors);
                    row.getByte() == ROW;
                    row = next(reader, context, errors)) {
                rows.put(row);
            }
            return this;
        }

        private static ReadableByteBuf next(Reader reader, Context context, ExceptionFactory errors)
                throws IOException, SQLException {
            ReadableByteBuf packet = reader.readReusablePacket(false);
            if (packet.readableBytes() == FULL_PACKET) {
                // A longer row goes on in more packets, which only the driver's other method joins.
                packet = new ReadableByteBuf(Bytes.concat(packet.buf(), reader.readPacket(false)));
            }
            if (packet.getByte() == ERROR) {
                ErrorPacket error = new ErrorPacket(packet, context);
                throw errors.create(error.getMessage(), error.getSqlState(), error.getErrorCode());
            }
            return packet;
        }
    }
}
