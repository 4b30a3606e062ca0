package dev.sluice.parquet;

import dev.sluice.type.DeltaType;
import dev.sluice.type.Vector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The distinct values of a column chunk, each with an id. */
final class Dictionary {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int MAX_VALUES = 1 << 16;
    private static final int MAX_BYTES = 1 << 20;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final Vector distinct;
    private final boolean isBytes;

    /** Open addressing; a slot holds an id plus one. */
    private int[] slots = new int[64];

    Dictionary(DeltaType type) {
        this.distinct = new Vector(type, null);
        this.isBytes = type.isBytes();
    }

    Vector distinct() {
        return distinct;
    }

    /** Fills in the id of each value; false if the dictionary would grow too large to pay. */
    boolean index(Vector vector, int[] ids) {
        for (int i = 0; i < vector.values(); i++) {
            int slot = find(vector, i);
            if (slots[slot] != 0) {
                ids[i] = slots[slot] - 1;
            } else if (add(vector, i, slot)) {
                ids[i] = distinct.values() - 1;
            } else {
                return false;
            }
        }
        return true;
    }

    private boolean add(Vector vector, int value, int slot) {
        int length = isBytes ? vector.end(value) - vector.start(value) : 0;
        if (distinct.values() == MAX_VALUES || distinct.size() + length > MAX_BYTES) {
            return false;
        }
        if (isBytes) {
            distinct.putBytes(vector.bytes(), vector.start(value), length);
        } else {
            distinct.putLong(vector.longs()[value]);
        }
        slots[slot] = distinct.values();
        if (distinct.values() * 3 > slots.length) {
            slots = new int[slots.length * 4];
            for (int id = 0; id < distinct.values(); id++) {
                slots[find(distinct, id)] = id + 1;
            }
        }
        return true;
    }

    /** The slot that holds the value, or the empty one where it belongs. */
    private int find(Vector vector, int value) {
        return isBytes
                ? findBytes(vector.bytes(), vector.start(value), vector.end(value))
                : findLong(vector.longs()[value]);
    }

    private int findLong(long value) {
        int slot = firstSlot(value);
        while (slots[slot] != 0 && distinct.longs()[slots[slot] - 1] != value) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int findBytes(byte[] bytes, int start, int end) {
        long hash = (long) end - start;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ (long) WORD.get(bytes, at)) * MIX, 29);
        }
        for (; at < end; at++) {
            hash = hash * 131 + bytes[at];
        }
        int slot = firstSlot(hash);
        for (int id = slots[slot] - 1; id >= 0; id = slots[slot] - 1) {
            if (Arrays.equals(distinct.bytes(), distinct.start(id), distinct.end(id), bytes, start, end)) {
                break;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private int firstSlot(long hash) {
        return (int) ((hash * MIX) >>> Long.numberOfLeadingZeros(slots.length - 1L));
    }
}
