package dev.sluice.source;

import dev.sluice.type.BadValueException;
import dev.sluice.type.Batch;
import dev.sluice.type.TextValues;
import dev.sluice.type.Vector;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The direct reader of every database that has nothing faster than a streaming result set. */
public final class ResultSetReader implements RowReader {
    @Override
    public void read(Session session, String sql, List<Wire> wires, int fetchSize, Batch into) {
        Wire[] columns = wires.toArray(Wire[]::new);
        session.query(sql, fetchSize, result -> {
            while (result.next()) {
                readRow(result, columns, into);
            }
            return result;
        });
    }

    private static void readRow(ResultSet result, Wire[] columns, Batch into) throws SQLException {
        for (int i = 0; i < columns.length; i++) {
            try {
                if (!put(result, i + 1, columns[i], into.vector(i))) {
                    into.vector(i).putNull();
                }
            } catch (BadValueException e) {
                into.reject(i, e);
            }
        }
        into.endRow();
    }

    /** Returns false, having put nothing, for NULL. */
    private static boolean put(ResultSet result, int column, Wire wire, Vector into) throws SQLException {
        if (wire == Wire.UTF8) {
            return ifPresent(result.getBytes(column), text -> wire.putText(into, text, 0, text.length));
        }
        if (wire != Wire.NATIVE) {
            return ifPresent(result.getString(column), text -> TextValues.put(into, text));
        }
        return switch (into.type().kind()) {
            case BYTE, SHORT, INTEGER, LONG -> putLong(result.getLong(column), result, into);
            case BOOLEAN -> putLong(result.getBoolean(column) ? 1 : 0, result, into);
            case FLOAT -> putLong(Float.floatToIntBits(result.getFloat(column)), result, into);
            case DOUBLE -> putLong(Double.doubleToLongBits(result.getDouble(column)), result, into);
            case DECIMAL -> ifPresent(result.getBigDecimal(column), into::putDecimal);
            // A masked column of bytes is a string in the sink.
            case BINARY, STRING -> ifPresent(result.getBytes(column), into::putBytes);
            default -> throw new IllegalArgumentException("JDBC has no exact form of " + into.type());
        };
    }

    private static boolean putLong(long value, ResultSet result, Vector into) throws SQLException {
        if (result.wasNull()) {
            return false;
        }
        into.putLong(value);
        return true;
    }

    private static <T> boolean ifPresent(@Nullable T value, Consumer<T> put) {
        if (value != null) {
            put.accept(value);
        }
        return value != null;
    }
}
