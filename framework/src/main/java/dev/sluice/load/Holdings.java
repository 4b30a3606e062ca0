package dev.sluice.load;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.plan.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The rows that the table holds before the run, in the schema that it will have after. */
public record Holdings(Supplier<SparkSession> spark, Target target, Layout next) {
    public List<DataFile> files() {
        return target.files();
    }

    Holdings withoutRows() {
        return new Holdings(spark, new Target(target.table(), null, null, 0, target.trust()), next);
    }

    public Dataset<Row> rows() {
        return rows(files());
    }

    public Dataset<Row> rows(Positions positions) {
        return rows(filesOf(positions)).filter(positions.contain());
    }

    List<DataFile> filesOf(Positions positions) {
        return files().stream()
                .filter(file -> !positions.in(FileRows.id(target.table(), file)).isEmpty())
                .toList();
    }

    Dataset<Row> rows(List<DataFile> files) {
        Dataset<Row> rows =
                new FileRows(spark.get(), target.table(), target.layout().orElse(next)).read(files);
        return conform(rows, next, List.of(Columns.FILE, Columns.POSITION));
    }

    /** Gives rows the table's columns and types, and keeps the named working columns. A missing column is NULL. */
    static Dataset<Row> conform(Dataset<Row> rows, Layout layout, List<String> working) {
        Map<String, StructField> present = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Arrays.stream(rows.schema().fields()).forEach(field -> present.put(field.name(), field));
        List<Column> columns = new ArrayList<>();
        StructType schema = Schemas.toSpark(layout.schema()).asNullable();
        for (StructField field : schema.fields()) {
            StructField found = present.get(field.name());
            columns.add((found == null ? functions.lit(null).cast(field.dataType()) : exactly(found, field))
                    .as(field.name()));
        }
        columns.addAll(List.of(Columns.all(working)));
        return rows.select(columns.toArray(Column[]::new));
    }

    /** A full refresh may give any new type to the rows that it keeps. A cast must not round them. */
    private static Column exactly(StructField from, StructField to) {
        Column value = Columns.named(from.name());
        if (from.dataType().sameType(to.dataType())) {
            return value;
        }
        Column cast = value.try_cast(to.dataType());
        return functions
                .when(cast.try_cast(from.dataType()).eqNullSafe(value), cast)
                .otherwise(functions.raise_error(functions.lit("The table keeps rows whose '" + to.name()
                        + "' does not fit " + to.dataType().simpleString()
                        + ". Give it a type that holds old and new values with customSchema, or choose a new sink.")));
    }
}
