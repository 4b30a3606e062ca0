package dev.sluice.parquet;

import dev.sluice.type.DeltaType;
import dev.sluice.type.Vector;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.Decimal;

/** Moves the values of Spark's rows into vectors. */
public final class SparkRows {
    private SparkRows() {}

    public static void put(SpecializedGetters row, int column, DeltaType type, Vector into) {
        if (row.isNullAt(column)) {
            into.putNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> into.putLong(row.getBoolean(column) ? 1 : 0);
            case BYTE -> into.putLong(row.getByte(column));
            case SHORT -> into.putLong(row.getShort(column));
            case INTEGER, DATE -> into.putLong(row.getInt(column));
            case LONG, TIMESTAMP, TIMESTAMP_NTZ -> into.putLong(row.getLong(column));
            case FLOAT -> into.putFloat(row.getFloat(column));
            case DOUBLE -> into.putDouble(row.getDouble(column));
            case STRING -> into.putBytes(row.getUTF8String(column).getBytes());
            case BINARY -> into.putBytes(row.getBinary(column));
            case DECIMAL -> {
                Decimal value = row.getDecimal(column, type.precision(), type.scale());
                if (type.isBytes()) {
                    into.putDecimal(value.toJavaBigDecimal());
                } else {
                    into.putLong(value.toUnscaledLong());
                }
            }
            case ARRAY -> {
                ArrayData elements = row.getArray(column);
                into.beginArray(elements.numElements());
                for (int i = 0; i < elements.numElements(); i++) {
                    put(elements, i, type.scalar(), into);
                }
            }
        }
    }
}
