package dev.sluice.testing;

import static java.util.stream.Collectors.joining;

import dev.sluice.type.DeltaType;
import dev.sluice.type.TextValues;
import dev.sluice.type.ValueText;
import dev.sluice.type.Vector;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One spelling for each value of a sink, so that tests can write down what they expect. Instants are in UTC. */
public final class Printed {
    public static final String NULL = "<null>";

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);

    private Printed() {}

    public static String of(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof Instant instant) {
            return of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        }
        if (value instanceof LocalDateTime time) {
            return TIME.format(time);
        }
        if (value instanceof List<?> elements) {
            return elements.stream().map(Printed::of).collect(joining("; ", "[", "]"));
        }
        return value == null ? NULL : value.toString();
    }

    /** What Sluice makes of a database's text for a value of this type. */
    public static String read(DeltaType type, String text) {
        Vector vector = new Vector(type, null);
        TextValues.put(vector, text);
        return type.isBytes()
                ? ValueText.of(type, Arrays.copyOf(vector.bytes(), vector.size()))
                : ValueText.of(type, vector.longs()[0]);
    }

    static String of(ColumnVector vector, int row) {
        DataType type = vector.getDataType();
        if (vector.isNullAt(row)) {
            return NULL;
        }
        if (type instanceof DateType) {
            return of(LocalDate.ofEpochDay(vector.getInt(row)));
        }
        if (type instanceof TimestampType || type instanceof TimestampNTZType) {
            return of(Instant.EPOCH.plus(vector.getLong(row), ChronoUnit.MICROS));
        }
        if (type instanceof ArrayType) {
            ColumnVector elements = vector.getArray(row).getElements();
            return of(IntStream.range(0, elements.getSize())
                    .mapToObj(i -> of(elements, i))
                    .toList());
        }
        return of(VectorUtils.getValueAsObject(vector, type, row));
    }
}
