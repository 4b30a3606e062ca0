package dev.sluice.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One column's values for a batch of rows, laid out as Parquet wants them: the values that are not NULL side by side,
 * and levels that say where NULLs and array boundaries fall.
 *
 * <p>Integers, booleans, days, microseconds, small unscaled decimals and the bits of floats are longs. The rest is
 * bytes.
 */
public final class Vector {
    public static final int WIDE_DECIMAL_BYTES = 16;
    private static final int INITIAL_ENTRIES = 64;
    private static final int INITIAL_BYTES = 512;

    private final DeltaType type;
    private final @Nullable UnaryOperator<byte[]> mask;
    private final byte valueLevel;

    private byte[] definitions = new byte[INITIAL_ENTRIES];
    private byte[] repetitions = new byte[INITIAL_ENTRIES];
    private int entries;
    private int elementsLeft;

    /** A value, or for bytes the offset at which the value ends. */
    private long[] longs = new long[INITIAL_ENTRIES];

    private int values;
    private byte[] bytes = new byte[INITIAL_BYTES];
    private int size;
    private long zeroDates;
    private long cutFractions;

    /** @param mask replaces each value's bytes on the way in, so that a clear value is never held */
    public Vector(DeltaType type, @Nullable UnaryOperator<byte[]> mask) {
        this.type = type;
        this.mask = mask;
        this.valueLevel = (byte) (type.element() == null ? 1 : 3);
    }

    /** A NULL value, or a NULL element of the array that was begun. */
    public void putNull() {
        entry(elementsLeft > 0 ? 2 : 0);
    }

    /** Begins an array, whose elements must be put next. */
    public void beginArray(int length) {
        if (length == 0) {
            entry(1);
            return;
        }
        while (entries + length > definitions.length) {
            grow();
        }
        Arrays.fill(repetitions, entries + 1, entries + length, (byte) 1);
        elementsLeft = length;
    }

    public void putLong(long value) {
        entry(valueLevel);
        longs[values++] = value;
    }

    public void putFloat(float value) {
        putLong(Float.floatToIntBits(value));
    }

    public void putDouble(double value) {
        putLong(Double.doubleToLongBits(value));
    }

    public void putBytes(byte[] value) {
        putBytes(value, 0, value.length);
    }

    public void putBytes(byte[] source, int offset, int length) {
        if (mask == null) {
            append(source, offset, length);
        } else {
            byte[] masked = mask.apply(Arrays.copyOfRange(source, offset, offset + length));
            append(masked, 0, masked.length);
        }
    }

    /** Puts a number into a decimal column, unless that would round it or it is too large. */
    public void putDecimal(BigDecimal value) {
        BigDecimal exact = value.stripTrailingZeros();
        DeltaType decimal = type.scalar();
        boolean tooLarge =
                exact.signum() != 0 && exact.precision() - exact.scale() > decimal.precision() - decimal.scale();
        if (tooLarge || exact.scale() > decimal.scale()) {
            throw new BadValueException(
                    value.toString(), (tooLarge ? "is too large for " : "would be rounded by ") + decimal);
        }
        BigInteger unscaled =
                exact.setScale(decimal.scale(), RoundingMode.UNNECESSARY).unscaledValue();
        putUnscaled(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
    }

    /** Puts a decimal's unscaled value, as the halves of a 128-bit integer that is known to fit the column. */
    public void putUnscaled(long high, long low) {
        if (type.scalar().isBytes()) {
            putBytes(ByteBuffer.allocate(WIDE_DECIMAL_BYTES)
                    .putLong(high)
                    .putLong(low)
                    .array());
        } else {
            putLong(low);
        }
    }

    public void putZeroDate() {
        zeroDates++;
        putNull();
    }

    public void noteCutFraction() {
        cutFractions++;
    }

    private void append(byte[] source, int offset, int length) {
        if (size + length > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + length, bytes.length * 2));
        }
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
        putLong(size);
    }

    private void entry(int definition) {
        if (entries == definitions.length) {
            grow();
        }
        definitions[entries++] = (byte) definition;
        if (elementsLeft > 0) {
            elementsLeft--;
        }
    }

    private void grow() {
        definitions = Arrays.copyOf(definitions, definitions.length * 2);
        repetitions = Arrays.copyOf(repetitions, definitions.length);
        longs = Arrays.copyOf(longs, definitions.length);
    }

    void clear() {
        Arrays.fill(repetitions, 0, entries, (byte) 0);
        entries = 0;
        values = 0;
        size = 0;
    }

    /** The value that was put last, for a message. */
    String last() {
        if (entries == 0 || definitions[entries - 1] != valueLevel) {
            return "NULL";
        }
        return type.scalar().isBytes()
                ? ValueText.of(type.scalar(), Arrays.copyOfRange(bytes, start(values - 1), size))
                : ValueText.of(type.scalar(), longs[values - 1]);
    }

    public DeltaType type() {
        return type;
    }

    public int entries() {
        return entries;
    }

    public byte[] definitions() {
        return definitions;
    }

    public byte[] repetitions() {
        return repetitions;
    }

    public int values() {
        return values;
    }

    public long[] longs() {
        return longs;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int value) {
        return value == 0 ? 0 : (int) longs[value - 1];
    }

    public int end(int value) {
        return (int) longs[value];
    }

    /** The bytes held, in all. */
    public int size() {
        return size;
    }

    public long zeroDates() {
        return zeroDates;
    }

    public long cutFractions() {
        return cutFractions;
    }
}
