package dev.sluice.delta;

import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import io.delta.kernel.internal.types.DataTypeJsonSerDe;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BasePrimitiveType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Translates between Sluice's types, Delta Kernel's and Spark's. */
public final class Schemas {
    private Schemas() {}

    public static StructType of(List<Field> fields) {
        return new StructType(fields.stream()
                .map(field -> new StructField(field.name(), toKernel(field.type()), true))
                .toList());
    }

    private static DataType toKernel(DeltaType type) {
        return switch (type.kind()) {
            case DECIMAL -> new DecimalType(type.precision(), type.scale());
            case ARRAY -> new ArrayType(toKernel(type.scalar()), true);
            default -> BasePrimitiveType.createPrimitive(type.kind().name().toLowerCase(Locale.ROOT));
        };
    }

    /** Empty for a type that Sluice's own writer does not know, such as a struct. */
    public static Optional<DeltaType> typeOf(DataType type) {
        if (type instanceof ArrayType array) {
            return typeOf(array.getElementType())
                    .filter(element -> element.element() == null)
                    .map(DeltaType::arrayOf);
        }
        return DeltaType.parse(type.toString());
    }

    public static String describe(DataType type) {
        return typeOf(type).map(DeltaType::toString).orElse(type.toString());
    }

    public static org.apache.spark.sql.types.StructType toSpark(StructType schema) {
        return (org.apache.spark.sql.types.StructType) org.apache.spark.sql.types.DataType.fromJson(schema.toJson());
    }

    public static StructType fromSpark(org.apache.spark.sql.types.StructType schema) {
        return DataTypeJsonSerDe.deserializeStructType(schema.asNullable().json());
    }
}
