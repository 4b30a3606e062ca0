package dev.sluice.load;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.roaringbitmap.RoaringBitmap;

/** Some stored rows: for each file's id, the positions in it. A million take about as many bits. */
public final class Positions implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<Long, RoaringBitmap> byFile = new HashMap<>();

    public static Positions none() {
        return new Positions();
    }

    /** Where these rows are stored. */
    public static Positions of(Dataset<Row> rows) {
        return rows.select(Columns.FILE, Columns.POSITION)
                .queryExecution()
                .toRdd()
                .toJavaRDD()
                .aggregate(none(), (found, row) -> found.add(row.getLong(0), row.getLong(1)), Positions::plus);
    }

    Positions add(long file, long position) {
        byFile.computeIfAbsent(file, id -> new RoaringBitmap()).add(Math.toIntExact(position));
        return this;
    }

    Positions add(long file, RoaringBitmap positions) {
        byFile.merge(file, positions.clone(), (left, right) -> RoaringBitmap.or(left, right));
        return this;
    }

    public Positions plus(Positions other) {
        Positions both = none();
        byFile.forEach(both::add);
        other.byFile.forEach(both::add);
        return both;
    }

    RoaringBitmap in(long file) {
        return byFile.getOrDefault(file, new RoaringBitmap());
    }

    public long count() {
        return byFile.values().stream()
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
    }

    public boolean isEmpty() {
        return count() == 0;
    }

    /** Whether a row is one of these. */
    public Column contain() {
        if (isEmpty()) {
            return functions.lit(false);
        }
        UDF2<Long, Long, Boolean> test = (file, position) -> {
            RoaringBitmap positions = byFile.get(file);
            return positions != null && positions.contains(position.intValue());
        };
        return functions
                .udf(test, DataTypes.BooleanType)
                .asNonNullable()
                .apply(functions.col(Columns.FILE), functions.col(Columns.POSITION));
    }
}
