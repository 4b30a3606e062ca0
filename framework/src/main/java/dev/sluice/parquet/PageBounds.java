package dev.sluice.parquet;

import dev.sluice.type.DeltaType;
import dev.sluice.type.Vector;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/** Finds a vector's least and greatest value in Parquet's order. NaN is greatest, which tells readers not to skip. */
final class PageBounds {
    /** Longer than any bound that a footer or the Delta log keeps. */
    private static final int LONGEST_BOUND = 512;

    private PageBounds() {}

    static Statistics<?> of(Vector vector, PrimitiveType type) {
        Statistics<?> bounds = Statistics.createStats(type);
        if (vector.values() > 0) {
            switch (type.getPrimitiveTypeName()) {
                case FLOAT, DOUBLE -> addFloats(vector, bounds);
                case BINARY, FIXED_LEN_BYTE_ARRAY -> addBytes(vector, bounds);
                default -> addIntegers(vector, bounds);
            }
        }
        return bounds;
    }

    private static void addIntegers(Vector vector, Statistics<?> bounds) {
        long[] values = vector.longs();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < vector.values(); i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        for (long bound : new long[] {min, max}) {
            switch (bounds.type().getPrimitiveTypeName()) {
                case BOOLEAN -> bounds.updateStats(bound != 0);
                case INT32 -> bounds.updateStats((int) bound);
                default -> bounds.updateStats(bound);
            }
        }
    }

    private static void addFloats(Vector vector, Statistics<?> bounds) {
        boolean single = vector.type().scalar().kind() == DeltaType.Kind.FLOAT;
        long[] values = vector.longs();
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < vector.values(); i++) {
            double value = single ? Float.intBitsToFloat((int) values[i]) : Double.longBitsToDouble(values[i]);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        for (double bound : new double[] {min, max}) {
            if (single) {
                bounds.updateStats((float) bound);
            } else {
                bounds.updateStats(bound);
            }
        }
    }

    private static void addBytes(Vector vector, Statistics<?> bounds) {
        // Decimals are signed: with the sign bit flipped they order as text does.
        int flip = vector.type().scalar().kind() == DeltaType.Kind.DECIMAL ? 0x80 : 0;
        int min = 0;
        int max = 0;
        for (int i = 1; i < vector.values(); i++) {
            if (compare(vector, i, min, flip) < 0) {
                min = i;
            } else if (compare(vector, i, max, flip) > 0) {
                max = i;
            }
        }
        bounds.updateStats(prefix(vector, min, LONGEST_BOUND));
        bounds.updateStats(atOrAbove(vector, max, bounds.type()));
    }

    /** Bounds are held until their file ends, so that of a long value is a prefix, raised by one. */
    private static Binary atOrAbove(Vector vector, int value, PrimitiveType type) {
        Binary raised =
                BinaryTruncator.getTruncator(type).truncateMax(prefix(vector, value, 2 * LONGEST_BOUND), LONGEST_BOUND);
        return raised.length() <= LONGEST_BOUND ? raised : prefix(vector, value, Integer.MAX_VALUE);
    }

    /** Ends between two characters, if the value is text. */
    private static Binary prefix(Vector vector, int value, int maxLength) {
        int start = vector.start(value);
        int end = start + Math.min(maxLength, vector.end(value) - start);
        for (int backed = 0; backed < 3 && end < vector.end(value) && (vector.bytes()[end] & 0xc0) == 0x80; backed++) {
            end--;
        }
        return Binary.fromConstantByteArray(Arrays.copyOfRange(vector.bytes(), start, end));
    }

    private static int compare(Vector vector, int left, int right, int flip) {
        byte[] bytes = vector.bytes();
        int a = vector.start(left);
        int b = vector.start(right);
        if (a < vector.end(left) && b < vector.end(right) && bytes[a] != bytes[b]) {
            return ((bytes[a] ^ flip) & 0xff) - ((bytes[b] ^ flip) & 0xff);
        }
        return Arrays.compareUnsigned(bytes, a, vector.end(left), bytes, b, vector.end(right));
    }
}
