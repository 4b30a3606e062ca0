package dev.sluice.source.postgres;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sluice.source.Wire;
import dev.sluice.type.BadValueException;
import dev.sluice.type.DeltaType;
import dev.sluice.type.TimeText;
import dev.sluice.type.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.UUID;

/** Decodes values in PostgreSQL's binary format. */
final class BinaryValues {
    private static final VarHandle INT16 = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT32 = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT64 = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** PostgreSQL counts from the year 2000. */
    private static final long EPOCH_DAYS = 10_957;

    private static final long EPOCH_MICROS = EPOCH_DAYS * TimeText.SECONDS_A_DAY * 1_000_000;
    private static final int NEGATIVE = 0x4000;
    private static final int[] POWERS_OF_TEN = {1, 10, 100, 1_000, 10_000};
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);
    private static final int[] UUID_PLACES = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};

    private final byte[] uuid = new UUID(0, 0).toString().getBytes(US_ASCII);

    static int int16(byte[] bytes, int at) {
        return (short) INT16.get(bytes, at);
    }

    static int int32(byte[] bytes, int at) {
        return (int) INT32.get(bytes, at);
    }

    void put(Vector into, Wire wire, byte[] bytes, int at, int length) {
        if (wire == Wire.TEXT || wire == Wire.UTF8) {
            wire.putText(into, bytes, at, length);
        } else if (into.type().element() == null) {
            putScalar(into, into.type(), wire, bytes, at, length);
        } else {
            putArray(into, wire, bytes, at);
        }
    }

    private void putScalar(Vector into, DeltaType type, Wire wire, byte[] bytes, int at, int length) {
        switch (type.kind()) {
            case BOOLEAN -> into.putLong(bytes[at]);
            case SHORT -> into.putLong(int16(bytes, at));
            case INTEGER, FLOAT -> into.putLong(int32(bytes, at));
            case LONG, DOUBLE -> into.putLong((long) INT64.get(bytes, at));
            case DATE -> putDate(into, int32(bytes, at));
            case TIMESTAMP, TIMESTAMP_NTZ -> putTimestamp(into, (long) INT64.get(bytes, at));
            case DECIMAL -> putDecimal(into, type, bytes, at);
            default -> {
                if (wire == Wire.UUID) {
                    putUuid(into, bytes, at);
                } else {
                    into.putBytes(bytes, at, length);
                }
            }
        }
    }

    private void putArray(Vector into, Wire wire, byte[] bytes, int start) {
        int dimensions = int32(bytes, start);
        if (dimensions > 1) {
            throw new BadValueException("{{...}}", "is not an array of one dimension");
        }
        // After the dimensions come a flag, the element type, and then the length and first index of each dimension.
        int elements = dimensions == 0 ? 0 : int32(bytes, start + 12);
        into.beginArray(elements);
        int at = start + 20;
        for (int i = 0; i < elements; i++) {
            int length = int32(bytes, at);
            at += Integer.BYTES;
            if (length < 0) {
                into.putNull();
            } else {
                putScalar(into, into.type().scalar(), wire, bytes, at, length);
                at += length;
            }
        }
    }

    private static void putDate(Vector into, int days) {
        if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
            into.putLong(Math.floorDiv(infinity(days).seconds(), TimeText.SECONDS_A_DAY));
        } else {
            into.putLong(days + EPOCH_DAYS);
        }
    }

    private static void putTimestamp(Vector into, long micros) {
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            into.putLong(
                    infinity(micros).seconds() * 1_000_000 + infinity(micros).nanos() / 1000);
        } else if (micros > Long.MAX_VALUE - EPOCH_MICROS) {
            throw new BadValueException(
                    "a time after the year 294246",
                    "is beyond the range of " + into.type().scalar());
        } else {
            into.putLong(micros + EPOCH_MICROS);
        }
    }

    private static TimeText infinity(long sign) {
        return sign > 0 ? TimeText.GREATEST : TimeText.LEAST;
    }

    /**
     * A numeric is digits of base 10000 and the weight of the first. The column's declared type vouches that it fits,
     * so it is summed into 128 bits without a check.
     */
    private static void putDecimal(Vector into, DeltaType type, byte[] bytes, int at) {
        int digits = int16(bytes, at);
        int sign = int16(bytes, at + 4);
        if (sign != 0 && sign != NEGATIVE) {
            throw new BadValueException(
                    sign == (short) 0xC000 ? "NaN" : "Infinity", "is not a number that " + type + " holds");
        }
        long high = 0;
        long low = 0;
        // How many decimal places of the unscaled value are still to come.
        int places = 4 * (int16(bytes, at + 2) + 1) + type.scale();
        for (int i = 0; places > 0; i++, places -= 4) {
            int digit = i < digits ? int16(bytes, at + 8 + 2 * i) : 0;
            int factor = POWERS_OF_TEN[Math.min(places, 4)];
            long shifted = low * factor;
            high = high * factor + Math.multiplyHigh(low, factor) + (low < 0 ? factor : 0);
            low = shifted + (places >= 4 ? digit : digit / POWERS_OF_TEN[4 - places]);
            if (Long.compareUnsigned(low, shifted) < 0) {
                high++;
            }
        }
        if (sign == NEGATIVE) {
            into.putUnscaled(low == 0 ? -high : ~high, -low);
        } else {
            into.putUnscaled(high, low);
        }
    }

    private void putUuid(Vector into, byte[] bytes, int at) {
        for (int i = 0; i < UUID_PLACES.length; i++) {
            uuid[UUID_PLACES[i]] = HEX[(bytes[at + i] >> 4) & 15];
            uuid[UUID_PLACES[i] + 1] = HEX[bytes[at + i] & 15];
        }
        into.putBytes(uuid);
    }
}
