package dev.sluice.type;

import static java.util.stream.Collectors.joining;

import dev.sluice.error.SluiceException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows on their way from a reader to a file. A reader puts one value into each vector, then ends the row. */
public final class Batch {
    private static final int MAX_ROWS = 16_384;
    private static final int MAX_VALUES = 1 << 20;
    private static final int MAX_BYTES = 4 << 20;
    /** A vector becomes a page, which is copied and compressed faster while it fits the processor's cache. */
    private static final int MAX_VECTOR_BYTES = 1 << 20;

    private final List<String> names;
    private final Vector[] vectors;
    private final Vector[] growing;
    private final List<String> key;
    private final Consumer<Batch> whenFull;
    private final int maxRows;
    private int rows;
    private @Nullable BadValueException rejection;
    private int rejectedColumn;

    /** @param key the columns by which an error names a row */
    public Batch(List<String> names, List<Vector> vectors, List<String> key, Consumer<Batch> whenFull) {
        this.names = names;
        this.vectors = vectors.toArray(Vector[]::new);
        this.growing = vectors.stream()
                .filter(vector -> vector.type().isBytes() || vector.type().element() != null)
                .toArray(Vector[]::new);
        this.key = key;
        this.whenFull = whenFull;
        this.maxRows = Math.min(MAX_ROWS, MAX_VALUES / Math.max(1, vectors.size()));
    }

    public Vector vector(int column) {
        return vectors[column];
    }

    public int rows() {
        return rows;
    }

    /** Fails the row when it ends: its key may come after the bad value. */
    public void reject(int column, BadValueException cause) {
        if (rejection == null) {
            rejection = cause;
            rejectedColumn = column;
        }
        vectors[column].putNull();
    }

    public void endRow() {
        if (rejection != null) {
            throw rejected(rejection);
        }
        long bytes = 0;
        int largest = 0;
        for (Vector vector : growing) {
            bytes += vector.size() + vector.entries();
            largest = Math.max(largest, vector.size());
        }
        if (++rows == maxRows || bytes > MAX_BYTES || largest > MAX_VECTOR_BYTES) {
            flush();
        }
    }

    public void flush() {
        if (rows > 0) {
            whenFull.accept(this);
            Arrays.stream(vectors).forEach(Vector::clear);
            rows = 0;
        }
    }

    private SluiceException rejected(BadValueException cause) {
        String column = names.get(rejectedColumn);
        String row = key.stream()
                .filter(name -> !name.equals(column) && names.contains(name))
                .map(name -> name + "=" + vectors[names.indexOf(name)].last())
                .collect(joining(", "));
        String yamlKey = column.matches("\\w+") ? column : "'" + column.replace("'", "''") + "'";
        String wayOut = cause.holder() == null
                ? "Leave the column out with source.exclude"
                : "Give the column a type that holds it, such as `customSchema: {" + yamlKey + ": " + cause.holder()
                        + "}`";
        return new SluiceException("Column '" + column + "'" + (row.isEmpty() ? "" : ", in the row with " + row) + ": "
                + cause.getMessage() + ". " + wayOut + ", or mend the value in the source.");
    }
}
