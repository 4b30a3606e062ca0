package dev.sluice.load;

import com.google.common.base.Strings;
import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeletionVectors;
import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.delta.DeltaColumnMapping;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Reads some files of a table as plain Parquet, each row with its file's id and its position. That spares the jobs in
 * which delta-spark rebuilds the log, which Kernel has already read.
 */
record FileRows(SparkSession spark, DeltaTable table, Layout layout) {
    /** The seed of Spark's xxhash64. */
    private static final long SEED = 42;

    static long id(DeltaTable table, DataFile file) {
        return XXH64.hashUTF8String(
                UTF8String.fromString(SparkPath.fromPath(file.in(table.root())).urlEncoded()), SEED);
    }

    /** The rows that are not deleted, under their logical names. */
    Dataset<Row> read(List<DataFile> files) {
        StructType logical = Schemas.toSpark(layout.schema());
        StructType stored = new StructType(Stream.of(logical.fields())
                .filter(field -> !layout.partitionBy().contains(field.name()))
                .map(field -> DataTypes.createStructField(layout.physicalName(field.name()), physicalType(field), true))
                .toArray(StructField[]::new));
        Dataset<Row> rows = spark.read()
                .schema(stored)
                // The paths are names, not patterns, and their folders are not partitions.
                .option("__globPaths__", false)
                .option("recursiveFileLookup", true)
                .parquet(files.stream()
                        .map(file -> file.in(table.root()).toString())
                        .toArray(String[]::new));
        // The table may have a column of this name too.
        Column metadata = rows.metadataColumn("_metadata");
        Column fileId = functions.xxhash64(metadata.getField("file_path"));
        List<Column> columns = new ArrayList<>();
        for (StructField field : logical.fields()) {
            String physical = layout.physicalName(field.name());
            Column value = layout.partitionBy().contains(field.name())
                    ? partitionValue(files, physical, fileId)
                    : Columns.named(physical);
            columns.add(value.cast(field.dataType()).as(field.name()));
        }
        columns.add(fileId.as(Columns.FILE));
        columns.add(metadata.getField("row_index").as(Columns.POSITION));
        Positions deleted = Positions.none();
        files.stream()
                .filter(file -> file.deleted() != null)
                .forEach(file -> deleted.add(id(table, file), DeletionVectors.read(table, file)));
        return rows.select(columns.toArray(Column[]::new)).filter(functions.not(deleted.contain()));
    }

    /** Under column mapping, the fields of a struct have names of their own in files too. */
    private DataType physicalType(StructField field) {
        return layout.mapsColumns() && field.dataType().existsRecursively(part -> part instanceof StructType)
                ? DeltaColumnMapping.renameColumns(new StructType().add(field))
                        .fields()[0]
                        .dataType()
                : field.dataType();
    }

    private Column partitionValue(List<DataFile> files, String column, Column fileId) {
        Map<Long, @Nullable String> values = new HashMap<>();
        files.forEach(file ->
                values.put(id(table, file), Strings.emptyToNull(file.partition().get(column))));
        UDF1<Long, @Nullable String> lookUp = values::get;
        return functions.udf(lookUp, DataTypes.StringType).apply(fileId);
    }
}
