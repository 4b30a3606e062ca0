package dev.sluice.source.mysql;

import dev.sluice.source.Wire;
import dev.sluice.type.BadValueException;
import dev.sluice.type.Batch;
import dev.sluice.type.DeltaType;
import dev.sluice.type.DeltaType.Kind;
import dev.sluice.type.TextValues;
import dev.sluice.type.TimeText;
import dev.sluice.type.ValueText;
import dev.sluice.type.Vector;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.mariadb.jdbc.client.ColumnDecoder;
import org.mariadb.jdbc.client.DataType;
import org.mariadb.jdbc.client.ReadableByteBuf;

/** Decodes rows of the binary protocol. A value whose form is not its vector's own goes by way of its text. */
final class BinaryRows {
    /** The bitmap of NULLs follows the row's first byte, and its first two bits are not used. */
    private static final int FIRST_NULL_BIT = 10;

    private static final DeltaType UNSIGNED_LONG = DeltaType.decimal(20, 0);

    private final DataType[] types;
    private final boolean[] signed;
    private final Wire[] wires;
    private final Batch into;

    BinaryRows(ColumnDecoder[] columns, List<Wire> wires, Batch into) {
        this.types = Stream.of(columns).map(ColumnDecoder::getType).toArray(DataType[]::new);
        this.signed = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            signed[i] = columns[i].isSigned();
        }
        this.wires = wires.toArray(Wire[]::new);
        this.into = into;
    }

    void put(ReadableByteBuf row) {
        byte[] bytes = row.buf();
        int start = row.pos();
        row.skip((FIRST_NULL_BIT + types.length + 7) / 8);
        for (int i = 0; i < types.length; i++) {
            int bit = FIRST_NULL_BIT + i;
            if ((bytes[start + (bit >> 3)] >> (bit & 7) & 1) != 0) {
                into.vector(i).putNull();
                continue;
            }
            try {
                put(into.vector(i), types[i], signed[i], wires[i], row);
            } catch (BadValueException e) {
                into.reject(i, e);
            }
        }
        into.endRow();
    }

    private static void put(Vector into, DataType type, boolean signed, Wire wire, ReadableByteBuf row) {
        switch (type) {
            case TINYINT -> putInteger(into, signed ? row.readByte() : row.readUnsignedByte());
            case SMALLINT, YEAR -> putInteger(into, signed ? row.readShort() : row.readUnsignedShort());
            case MEDIUMINT, INTEGER -> putInteger(into, signed ? row.readInt() : row.readUnsignedInt());
            case BIGINT -> putLong(into, row.readLong(), signed);
            case FLOAT -> putFloating(into, row.readFloat(), Kind.FLOAT);
            case DOUBLE -> putFloating(into, row.readDouble(), Kind.DOUBLE);
            case DATE, NEWDATE, DATETIME, TIMESTAMP -> putTime(into, row);
            default -> {
                int length = row.readIntLengthEncodedNotNull();
                row.skip(length);
                wire.putText(into, row.buf(), row.pos() - length, length);
            }
        }
    }

    private static void putInteger(Vector into, long value) {
        if (into.type().isInteger()) {
            TextValues.putInteger(into, into.type(), value);
        } else {
            TextValues.put(into, Long.toString(value));
        }
    }

    private static void putLong(Vector into, long value, boolean signed) {
        if (signed) {
            putInteger(into, value);
        } else if (into.type().equals(UNSIGNED_LONG)) {
            into.putUnscaled(0, value);
        } else {
            TextValues.put(into, Long.toUnsignedString(value));
        }
    }

    private static void putFloating(Vector into, double value, Kind kind) {
        if (into.type().kind() != kind) {
            TextValues.put(into, Double.toString(value));
        } else if (kind == Kind.FLOAT) {
            into.putFloat((float) value);
        } else {
            into.putDouble(value);
        }
    }

    /** Fields that are zero are left off the end. */
    private static void putTime(Vector into, ReadableByteBuf row) {
        int length = row.readByte();
        int year = length >= 4 ? row.readUnsignedShort() : 0;
        int month = length >= 4 ? row.readByte() : 0;
        int day = length >= 4 ? row.readByte() : 0;
        long seconds = length >= 7 ? row.readByte() * 3600L + row.readByte() * 60L + row.readByte() : 0;
        long micros = seconds * 1_000_000 + (length >= 11 ? row.readInt() : 0);
        if (month == 0 || day == 0) {
            into.putZeroDate();
            return;
        }
        LocalDate date;
        try {
            date = LocalDate.of(year, month, day);
        } catch (DateTimeException e) {
            throw new BadValueException(
                    String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day), "is not in the calendar");
        }
        Kind kind = into.type().kind();
        long sinceEpoch = date.toEpochDay() * TimeText.SECONDS_A_DAY * 1_000_000 + micros;
        if (kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ) {
            into.putLong(sinceEpoch);
        } else if (kind == Kind.DATE && micros == 0) {
            into.putLong(date.toEpochDay());
        } else {
            TextValues.put(into, ValueText.of(DeltaType.TIMESTAMP_NTZ, sinceEpoch));
        }
    }
}
