package dev.sluice.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.HexFormat;

/** Prints a value that a {@link Vector} holds. Times are in UTC. */
public final class ValueText {
    private ValueText() {}

    public static String of(DeltaType type, long value) {
        return switch (type.kind()) {
            case BOOLEAN -> String.valueOf(value != 0);
            case FLOAT -> String.valueOf(Float.intBitsToFloat((int) value));
            case DOUBLE -> String.valueOf(Double.longBitsToDouble(value));
            case DECIMAL -> BigDecimal.valueOf(value, type.scale()).toPlainString();
            case DATE -> LocalDate.ofEpochDay(value).toString();
            case TIMESTAMP, TIMESTAMP_NTZ -> TimeText.print(BigDecimal.valueOf(value, 6));
            default -> String.valueOf(value);
        };
    }

    public static String of(DeltaType type, byte[] value) {
        return switch (type.kind()) {
            case DECIMAL -> new BigDecimal(new BigInteger(value), type.scale()).toPlainString();
            case BINARY -> HexFormat.of().formatHex(value);
            default -> new String(value, UTF_8);
        };
    }
}
