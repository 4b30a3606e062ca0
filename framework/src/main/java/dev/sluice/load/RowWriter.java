package dev.sluice.load;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.parquet.DataFileWriter;
import dev.sluice.parquet.FileTarget;
import dev.sluice.parquet.SparkRows;
import dev.sluice.plan.Plan;
import dev.sluice.type.Batch;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import dev.sluice.type.Vector;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Writes rows that Spark has computed with Sluice's own Parquet writer, in the table's partitions. */
record RowWriter(FileTarget target, List<String> partitionBy) implements Serializable {
    /** {@code rows} have the table's columns, and each task's are sorted by the partition columns. */
    static List<DataFile> write(Dataset<Row> rows, Layout layout, Plan plan) {
        List<Field> stored = layout.schema().fields().stream()
                .filter(field -> !layout.partitionBy().contains(field.getName()))
                .map(field -> new Field(
                        field.getName(), Schemas.typeOf(field.getDataType()).orElseThrow()))
                .toList();
        Stream<Column> partitionValues = layout.partitionBy().stream().map(name -> partitionValue(name, layout));
        Column[] columns = Stream.concat(stored.stream().map(field -> Columns.named(field.name())), partitionValues)
                .toArray(Column[]::new);
        RowWriter writer = new RowWriter(plan.fileTarget(stored), List.copyOf(layout.partitionBy()));
        return rows.select(columns)
                .queryExecution()
                .toRdd()
                .toJavaRDD()
                .mapPartitions(writer::writeTask)
                .collect();
    }

    /** The log's form of a partition value: an instant must not depend on the reader's zone. */
    private static Column partitionValue(String name, Layout layout) {
        boolean instant =
                Schemas.typeOf(layout.schema().get(name).getDataType()).equals(Optional.of(DeltaType.TIMESTAMP));
        return instant
                ? functions.date_format(Columns.named(name), "yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'")
                : Columns.named(name).cast("string");
    }

    private Iterator<DataFile> writeTask(Iterator<InternalRow> rows) {
        List<Field> fields = target.fields();
        DeltaType[] types = fields.stream().map(Field::type).toArray(DeltaType[]::new);
        try (DataFileWriter writer = new DataFileWriter(target)) {
            Batch batch = new Batch(
                    fields.stream().map(Field::name).toList(),
                    Stream.of(types).map(type -> new Vector(type, null)).toList(),
                    List.of(),
                    writer::write);
            @Nullable UTF8String[] partition = null;
            while (rows.hasNext()) {
                InternalRow row = rows.next();
                if (partition == null || !isIn(partition, row)) {
                    batch.flush();
                    partition = enter(row, writer);
                }
                for (int i = 0; i < types.length; i++) {
                    SparkRows.put(row, i, types[i], batch.vector(i));
                }
                batch.endRow();
            }
            batch.flush();
            return writer.finish().iterator();
        }
    }

    private boolean isIn(@Nullable UTF8String[] partition, InternalRow row) {
        for (int i = 0; i < partition.length; i++) {
            if (!Objects.equals(partition[i], partitionValue(row, i))) {
                return false;
            }
        }
        return true;
    }

    private @Nullable UTF8String[] enter(InternalRow row, DataFileWriter writer) {
        @Nullable UTF8String[] partition = new UTF8String[partitionBy.size()];
        Map<String, @Nullable String> values = new HashMap<>();
        for (int i = 0; i < partition.length; i++) {
            UTF8String value = partitionValue(row, i);
            partition[i] = value == null ? null : value.copy();
            values.put(partitionBy.get(i), value == null ? null : value.toString());
        }
        writer.beginPartition(values);
        return partition;
    }

    private @Nullable UTF8String partitionValue(InternalRow row, int partitionColumn) {
        int column = target.fields().size() + partitionColumn;
        return row.isNullAt(column) ? null : row.getUTF8String(column);
    }
}
