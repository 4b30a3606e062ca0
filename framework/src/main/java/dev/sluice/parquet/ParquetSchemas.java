package dev.sluice.parquet;

import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import dev.sluice.type.Vector;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** The Parquet types that the Delta protocol prescribes. */
final class ParquetSchemas {
    private ParquetSchemas() {}

    static MessageType of(List<Field> fields) {
        return new MessageType(
                "spark_schema", fields.stream().map(ParquetSchemas::column).toList());
    }

    private static Type column(Field field) {
        DeltaType element = field.type().element();
        return element == null
                ? scalar(field.type()).named(field.name())
                : Types.optionalList().element(scalar(element).named("element")).named(field.name());
    }

    private static Types.PrimitiveBuilder<PrimitiveType> scalar(DeltaType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
            case BYTE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.intType(8, true));
            case SHORT -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.intType(16, true));
            case INTEGER -> Types.optional(PrimitiveTypeName.INT32);
            case LONG -> Types.optional(PrimitiveTypeName.INT64);
            case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
            case STRING -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case BINARY -> Types.optional(PrimitiveTypeName.BINARY);
            case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP, TIMESTAMP_NTZ ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(
                                type.kind() == DeltaType.Kind.TIMESTAMP, LogicalTypeAnnotation.TimeUnit.MICROS));
            case DECIMAL -> decimal(type).as(LogicalTypeAnnotation.decimalType(type.scale(), type.precision()));
            case ARRAY -> throw new IllegalArgumentException("An array of arrays");
        };
    }

    private static Types.PrimitiveBuilder<PrimitiveType> decimal(DeltaType type) {
        return type.isBytes()
                ? Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY).length(Vector.WIDE_DECIMAL_BYTES)
                : Types.optional(type.precision() <= 9 ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64);
    }
}
