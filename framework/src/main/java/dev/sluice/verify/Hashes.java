package dev.sluice.verify;

import static java.util.Objects.requireNonNull;

import dev.sluice.load.Columns;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;

/** Hashes that are equal for a row of the source and a row of the table just when their values are. */
final class Hashes {
    private final Map<String, DataType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Values are hashed in the table's types, which may be wider than the source's. */
    Hashes(Dataset<Row> table) {
        Stream.of(table.schema().fields()).forEach(field -> types.put(field.name(), field.dataType()));
    }

    Column of(List<String> names) {
        return functions.xxhash64(names.stream().flatMap(this::parts).toArray(Column[]::new));
    }

    /** Spark's hash skips NULLs, in arrays too, takes -0.0 for 0.0, and refuses maps. */
    private Stream<Column> parts(String name) {
        DataType type = requireNonNull(types.get(name));
        Column value = Columns.named(name).cast(type);
        if (type.existsRecursively(part -> part instanceof MapType)) {
            return Stream.of(functions.to_json(value), value.isNull());
        }
        if (type instanceof ArrayType) {
            return Stream.of(value, functions.to_json(value), value.isNull());
        }
        return type.equals(DataTypes.FloatType) || type.equals(DataTypes.DoubleType)
                ? Stream.of(value, functions.when(value.equalTo(0), value.cast("string")), value.isNull())
                : Stream.of(value, value.isNull());
    }
}
