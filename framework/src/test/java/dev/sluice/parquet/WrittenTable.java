package dev.sluice.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.delta.DataFile;
import dev.sluice.delta.Schemas;
import dev.sluice.storage.Storage;
import dev.sluice.testing.TestSpark;
import dev.sluice.type.Batch;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import dev.sluice.type.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A Delta table of files that {@link DataFileWriter} wrote. Its log is written here, so that nothing else is on trial. */
final class WrittenTable {
    static final List<DeltaType> SCALARS = List.of(
            DeltaType.BOOLEAN,
            DeltaType.BYTE,
            DeltaType.SHORT,
            DeltaType.INTEGER,
            DeltaType.LONG,
            DeltaType.FLOAT,
            DeltaType.DOUBLE,
            DeltaType.decimal(9, 2),
            DeltaType.decimal(18, 18),
            DeltaType.decimal(38, 10),
            DeltaType.STRING,
            DeltaType.BINARY,
            DeltaType.DATE,
            DeltaType.TIMESTAMP,
            DeltaType.TIMESTAMP_NTZ);

    private final Path folder;
    private final List<Field> fields;
    private final DataFileWriter writer;
    private final Batch batch;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    /** The columns are {@code id}, which counts the rows, and then {@code c1} and so on. */
    WrittenTable(Path folder, List<DeltaType> types) {
        this.folder = folder;
        this.fields = Stream.concat(
                        Stream.of(new Field("id", DeltaType.INTEGER)),
                        IntStream.range(0, types.size()).mapToObj(i -> new Field("c" + (i + 1), types.get(i))))
                .toList();
        this.writer = new DataFileWriter(
                new FileTarget(Storage.of(Map.of()), folder.toUri().toString(), "files", fields, Set.of()));
        this.batch = new Batch(
                names(),
                fields.stream().map(field -> new Vector(field.type(), null)).toList(),
                List.of(),
                writer::write);
    }

    List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    List<List<@Nullable Object>> rows() {
        return rows;
    }

    void add(Stream<@Nullable Object> values) {
        List<@Nullable Object> row =
                Stream.concat(Stream.of(rows.size()), values).toList();
        for (int i = 0; i < row.size(); i++) {
            put(batch.vector(i), row.get(i));
        }
        batch.endRow();
        rows.add(row);
    }

    private static void put(Vector into, @Nullable Object value) {
        if (value == null) {
            into.putNull();
        } else if (value instanceof List<?> elements) {
            into.beginArray(elements.size());
            elements.forEach(element -> put(into, element));
        } else if (value instanceof Boolean truth) {
            into.putLong(truth ? 1 : 0);
        } else if (value instanceof Float number) {
            into.putFloat(number);
        } else if (value instanceof Double number) {
            into.putDouble(number);
        } else if (value instanceof BigDecimal number) {
            into.putDecimal(number);
        } else if (value instanceof Number number) {
            into.putLong(number.longValue());
        } else if (value instanceof LocalDate date) {
            into.putLong(date.toEpochDay());
        } else if (value instanceof LocalDateTime time) {
            put(into, time.toInstant(ZoneOffset.UTC));
        } else if (value instanceof Instant time) {
            into.putLong(time.getEpochSecond() * 1_000_000 + time.getNano() / 1000);
        } else {
            into.putBytes(
                    value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8));
        }
    }

    void endPage() {
        batch.flush();
    }

    void endFile() {
        endPage();
        writer.beginPartition(Map.of());
    }

    List<DataFile> commit() throws IOException {
        endPage();
        List<DataFile> files = writer.finish();
        List<String> log = new ArrayList<>(
                List.of("""
            {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["timestampNtz"],"writerFeatures":["timestampNtz"]}}""", """
            {"metaData":{"id":"t","format":{"provider":"parquet","options":{}},"schemaString":%s,"partitionColumns":[],"configuration":{}}}""".formatted(quoted(Schemas.of(fields).toJson()))));
        files.forEach(file -> log.add("""
            {"add":{"path":"%s","size":%s,"modificationTime":0,"dataChange":true,"partitionValues":{},"stats":%s}}""".formatted(file.path(), file.size(), quoted(file.stats()))));
        Files.write(Files.createDirectory(folder.resolve("_delta_log")).resolve("00000000000000000000.json"), log);
        return files;
    }

    private static String quoted(String text) {
        return JsonNodeFactory.instance.textNode(text).toString();
    }

    /** Through delta-spark, with times as {@code java.time} has them. */
    Dataset<Row> inSpark() {
        SparkSession spark = TestSpark.session().newSession();
        spark.conf().set("spark.sql.datetime.java8API.enabled", true);
        return spark.read().format("delta").load(folder.toString());
    }
}
