package dev.sluice.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.xxhash64;

import dev.sluice.testing.TestSpark;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;

/** What a contender's tables hold, as plain Spark reads them, and how long it takes to read every value. */
record Lake(long rows, BigDecimal hash, int files, long bytes, double scanSeconds) {
    static Lake read(Path folder, List<String> tables) {
        Dataset<Row> all = tables.stream()
                .map(table -> TestSpark.session()
                        .read()
                        .format("delta")
                        .load(folder.resolve(table).toString()))
                .reduce(Dataset::union)
                .orElseThrow();
        Column[] values = Stream.of(all.schema().fields()).map(Lake::comparable).toArray(Column[]::new);
        Row totals =
                all.agg(count("*"), sum(xxhash64(values).cast("decimal(20,0)"))).first();
        String[] files = all.inputFiles();
        long bytes = Stream.of(files)
                .mapToLong(file -> Path.of(URI.create(file)).toFile().length())
                .sum();

        long start = System.nanoTime();
        all.queryExecution().toRdd().count();
        return new Lake(
                totals.getLong(0), totals.getDecimal(1), files.length, bytes, (System.nanoTime() - start) / 1e9);
    }

    /** Spark's JDBC source picks wider integers, and takes a time without a zone to be in UTC. */
    private static Column comparable(StructField field) {
        return switch (field.dataType().typeName()) {
            case "byte", "short", "integer" -> col(field.name()).cast("long");
            case "timestamp_ntz" -> col(field.name()).cast("timestamp");
            default -> col(field.name());
        };
    }
}
