package dev.sluice.parquet;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.RandomValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Readers skip files, row groups and pages by their statistics, which must therefore never exclude a row. */
class StatisticsTest {
    private static final int FILES = 40;

    @TempDir
    Path folder;

    private final RandomValues values = new RandomValues(new Random(4));

    /** Files of few rows, so that most values are the bound of a page or a file. */
    private WrittenTable write(int files) throws IOException {
        WrittenTable table = new WrittenTable(folder, WrittenTable.SCALARS);
        for (int file = 0; file < files; file++) {
            for (int rows = 1 + values.random().nextInt(5); rows > 0; rows--) {
                table.add(WrittenTable.SCALARS.stream()
                        .map(type -> values.random().nextInt(5) == 0 ? null : values.of(type)));
                if (values.random().nextBoolean()) {
                    table.endPage();
                }
            }
            table.endFile();
        }
        table.commit();
        return table;
    }

    @Test
    void everyValueLiesWithinItsFilesBoundsAsDeltaSparkReadsThem() throws IOException {
        Dataset<Row> rows = write(4 * FILES).inSpark();
        Dataset<Row> files = DeltaLog.forTable(rows.sparkSession(), folder.toString())
                .unsafeVolatileSnapshot()
                .withStats();
        Dataset<Row> joined = rows.join(files, functions.expr("id BETWEEN stats.minValues.id AND stats.maxValues.id"));
        List<String> bounded = List.of(files.select("stats.minValues.*").columns());
        assertThat(bounded).hasSizeGreaterThanOrEqualTo(WrittenTable.SCALARS.size() - 1);

        String outside = bounded.stream().map("""
            count_if(%1$s < stats.minValues.%1$s OR %1$s > stats.maxValues.%1$s OR (%1$s IS NULL AND stats.nullCount.%1$s = 0)
              OR (%1$s IS NOT NULL AND stats.nullCount.%1$s = stats.numRecords))"""::formatted).collect(joining(", ", "array(", ")"));
        String described =
                bounded.stream().map("count(stats.maxValues.%s)"::formatted).collect(joining(", ", "array(", ")"));
        Row counts = joined.selectExpr(outside, described).head();
        assertThat(counts.<Long>getList(0))
                .as("values outside the bounds of %s", bounded)
                .containsOnly(0L);
        assertThat(counts.<Long>getList(1))
                .as("values with bounds, of %s", bounded)
                .doesNotContain(0L);
    }

    @Test
    void aFilterFindsEveryRowThatMatches() throws IOException {
        WrittenTable table = write(FILES / 4);
        Dataset<Row> stored = table.inSpark();
        Dataset<Row> inMemory = stored.sparkSession()
                .createDataFrame(
                        table.rows().stream()
                                .map(row -> RowFactory.create(row.toArray()))
                                .toList(),
                        stored.schema());
        for (int i = 1; i < table.names().size(); i++) {
            int index = i;
            Column column = functions.col(table.names().get(i));
            // Each row is looked for by its own value, so one bound that is too tight loses it.
            Column filter = table.rows().stream()
                    .map(row -> row.get(index))
                    .map(value ->
                            value == null ? column.isNull() : column.geq(value).and(column.leq(value)))
                    .skip(i % 3 * 8L)
                    .limit(8)
                    .reduce(Column::or)
                    .orElseThrow();
            assertThat(stored.filter(filter).select("id").collectAsList())
                    .as("%s", filter)
                    .containsExactlyInAnyOrderElementsOf(
                            inMemory.filter(filter).select("id").collectAsList());
        }
    }
}
