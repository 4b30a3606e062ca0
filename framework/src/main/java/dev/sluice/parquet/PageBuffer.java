package dev.sluice.parquet;

import dev.sluice.type.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The bytes of one page, in Parquet's encodings. One buffer serves all columns of a file in turn. */
final class PageBuffer {
    /** A bit-packed run is a whole number of groups. */
    private static final int GROUP = 8;

    private ByteBuffer buffer = ByteBuffer.allocate(1 << 12).order(ByteOrder.LITTLE_ENDIAN);
    private int[] numbers = new int[0];

    /** Takes what was put; valid until more is. */
    BytesInput take() {
        BytesInput page = BytesInput.from(buffer.array(), 0, buffer.position());
        buffer.clear();
        return page;
    }

    /** Room for the levels or dictionary ids of a page. */
    int[] numbers(int count) {
        if (numbers.length < count) {
            numbers = new int[count];
        }
        return numbers;
    }

    void putLevels(byte[] levels, int count, int maxLevel) {
        reserve(Integer.BYTES);
        int lengthAt = buffer.position();
        buffer.putInt(0);
        int[] widened = numbers(count);
        for (int i = 0; i < count; i++) {
            widened[i] = levels[i];
        }
        putRun(widened, count, BytesUtils.getWidthFromMaxInt(maxLevel));
        buffer.putInt(lengthAt, buffer.position() - lengthAt - Integer.BYTES);
    }

    void putIds(int[] ids, int count, int dictionarySize) {
        int width = BytesUtils.getWidthFromMaxInt(Math.max(1, dictionarySize - 1));
        reserve(1);
        buffer.put((byte) width);
        // Sorted columns repeat an id for long stretches, which run-length encoding stores in a few bytes.
        int packedFrom = 0;
        for (int start = 0; start < count; ) {
            int end = start + 1;
            while (end < count && ids[end] == ids[start]) {
                end++;
            }
            int aligned = start + Math.floorMod(packedFrom - start, GROUP);
            if (end - aligned >= 8 * GROUP) {
                putPacked(ids, packedFrom, aligned, width);
                putRepeated(ids[start], end - aligned, width);
                packedFrom = end;
            }
            start = end;
        }
        putPacked(ids, packedFrom, count, width);
    }

    void putPlain(Vector vector, PrimitiveTypeName type) {
        int count = vector.values();
        long[] values = vector.longs();
        reserve(vector.size() + Long.BYTES * count);
        switch (type) {
            case INT64, DOUBLE -> {
                buffer.asLongBuffer().put(values, 0, count);
                buffer.position(buffer.position() + Long.BYTES * count);
            }
            case INT32, FLOAT -> putInts(values, count);
            case BOOLEAN -> putBooleans(values, count);
            case BINARY -> putBinaries(vector);
            default -> buffer.put(vector.bytes(), 0, vector.size());
        }
    }

    private void putInts(long[] values, int count) {
        int[] narrowed = numbers(count);
        for (int i = 0; i < count; i++) {
            narrowed[i] = (int) values[i];
        }
        buffer.asIntBuffer().put(narrowed, 0, count);
        buffer.position(buffer.position() + Integer.BYTES * count);
    }

    private void putBooleans(long[] values, int count) {
        int[] bits = numbers(count);
        for (int i = 0; i < count; i++) {
            bits[i] = (int) values[i];
        }
        putBits(bits, 0, count, 1);
    }

    private void putBinaries(Vector vector) {
        for (int i = 0, start = 0; i < vector.values(); start = vector.end(i++)) {
            int length = vector.end(i) - start;
            buffer.putInt(length).put(vector.bytes(), start, length);
        }
    }

    private void putRun(int[] values, int count, int width) {
        if (count > 0 && Arrays.equals(values, 0, count - 1, values, 1, count)) {
            putRepeated(values[0], count, width);
        } else {
            putPacked(values, 0, count, width);
        }
    }

    private void putRepeated(int value, int count, int width) {
        reserve(2 * Long.BYTES);
        putVarInt(count << 1);
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            buffer.put((byte) (value >>> shift));
        }
    }

    private void putPacked(int[] values, int from, int to, int width) {
        if (from < to) {
            int groups = (to - from + GROUP - 1) / GROUP;
            reserve(Long.BYTES + groups * width);
            putVarInt(groups << 1 | 1);
            putBits(values, from, to, width);
        }
    }

    /** Packs whole groups, padding the last with zeros. */
    private void putBits(int[] values, int from, int to, int width) {
        byte[] out = buffer.array();
        int at = buffer.position();
        int end = at + (to - from + GROUP - 1) / GROUP * width;
        long pending = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            pending |= (long) values[i] << bits;
            for (bits += width; bits >= Byte.SIZE; bits -= Byte.SIZE, pending >>>= Byte.SIZE) {
                out[at++] = (byte) pending;
            }
        }
        for (; at < end; pending = 0) {
            out[at++] = (byte) pending;
        }
        buffer.position(end);
    }

    private void putVarInt(int value) {
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            buffer.put((byte) (rest | 0x80));
        }
        buffer.put((byte) rest);
    }

    private void reserve(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(buffer.position() + bytes + bytes / 4)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
    }
}
