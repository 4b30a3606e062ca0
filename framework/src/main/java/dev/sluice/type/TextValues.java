package dev.sluice.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Utf8;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns a database's text into a value of a column's type, exactly or not at all. Every reader ends here for what it
 * does not decode itself, and so does every {@code customSchema} conversion.
 */
public final class TextValues {
    private static final int MAX_LONG_DIGITS = 18;

    private TextValues() {}

    public static void put(Vector into, String text) {
        byte[] utf8 = requireUnicode(text).getBytes(UTF_8);
        put(into, utf8, 0, utf8.length);
    }

    /** Java would encode half of a surrogate pair, such as an emoji that was cut short, as a question mark. */
    public static String requireUnicode(String text) {
        try {
            int unused = Utf8.encodedLength(text);
            return text;
        } catch (IllegalArgumentException e) {
            throw BadValueException.ofNoType("the text holds half of a surrogate pair, which UTF-8 cannot");
        }
    }

    /** For bytes that may not be UTF-8. The error does not show them: their column may be masked. */
    public static void putChecked(Vector into, byte[] text, int from, int length) {
        if (!into.type().equals(DeltaType.BINARY) && !Utf8.isWellFormed(text, from, length)) {
            throw new BadValueException("the text is not UTF-8, and cannot be converted to it", DeltaType.BINARY);
        }
        put(into, text, from, length);
    }

    /** An array is a JSON array of its elements' texts. */
    public static void put(Vector into, byte[] utf8, int from, int length) {
        if (into.type().element() == null) {
            putScalar(into, into.type(), utf8, from, length);
        } else {
            JsonArrays.put(into, new String(utf8, from, length, UTF_8));
        }
    }

    private static void putScalar(Vector into, DeltaType type, byte[] utf8, int from, int length) {
        switch (type.kind()) {
            case STRING, BINARY -> into.putBytes(utf8, from, length);
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> putTime(into, type, utf8, from, length);
            case BOOLEAN -> into.putLong(truth(new String(utf8, from, length, UTF_8)));
            case FLOAT, DOUBLE -> putFloating(into, type, new String(utf8, from, length, UTF_8).strip());
            default -> {
                if (!putShortNumber(into, type, utf8, from, length)) {
                    putNumber(into, type, new String(utf8, from, length, UTF_8));
                }
            }
        }
    }

    private static int truth(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "t", "true", "1" -> 1;
            case "f", "false", "0" -> 0;
            default -> throw new BadValueException(text, "is neither true nor false");
        };
    }

    private static void putTime(Vector into, DeltaType type, byte[] utf8, int from, int length) {
        TimeText time = TimeText.parse(utf8, from, length);
        if (time == null) {
            into.putZeroDate();
        } else if (type.kind() == DeltaType.Kind.DATE) {
            boolean midnight = time.seconds() % TimeText.SECONDS_A_DAY == 0 && time.nanos() == 0;
            if (!midnight && !time.equals(TimeText.GREATEST)) {
                throw new BadValueException(
                        new String(utf8, from, length, UTF_8), "would lose its time of day as a date");
            }
            into.putLong(Math.floorDiv(time.seconds(), TimeText.SECONDS_A_DAY));
        } else {
            if (Math.abs(time.seconds()) >= Long.MAX_VALUE / 1_000_000) {
                throw new BadValueException(new String(utf8, from, length, UTF_8), "is beyond the range of " + type);
            }
            if (time.nanos() % 1000 != 0) {
                into.noteCutFraction();
            }
            into.putLong(time.seconds() * 1_000_000 + time.nanos() / 1000);
        }
    }

    /** Accepts a text if the nearest float gives the same digits back. A whole number's last zeros are digits too. */
    private static void putFloating(Vector into, DeltaType type, String text) {
        boolean special = text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
        BigDecimal written = special ? BigDecimal.ZERO : decimal(text).stripTrailingZeros();
        boolean single = type.kind() == DeltaType.Kind.FLOAT;
        double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
        int digits = written.precision() - Math.min(0, written.scale());
        if (digits > (single ? 6 : 15) || written.scale() >= 20) {
            BigDecimal lastPlace = StringUtils.containsAny(text, 'e', 'E')
                    ? written.ulp()
                    : written.ulp().min(BigDecimal.ONE);
            if (Double.isInfinite(value)
                    || new BigDecimal(value).subtract(written).abs().compareTo(lastPlace) >= 0) {
                throw new BadValueException(text, "would be rounded by " + type);
            }
        }
        if (single) {
            into.putFloat((float) value);
        } else {
            into.putDouble(value);
        }
    }

    /** The common case, without a BigDecimal: plain digits with the column's own scale, that surely fit. */
    private static boolean putShortNumber(Vector into, DeltaType type, byte[] utf8, int from, int length) {
        int end = from + length;
        int start = length > 0 && utf8[from] == '-' ? from + 1 : from;
        int point = type.scale() == 0 ? end : end - type.scale() - 1;
        if (point <= start || end - start > MAX_LONG_DIGITS || (point < end && utf8[point] != '.')) {
            return false;
        }
        long value = 0;
        for (int i = start; i < end; i++) {
            if (i != point) {
                int digit = utf8[i] - '0';
                if (digit < 0 || digit > 9) {
                    return false;
                }
                value = value * 10 + digit;
            }
        }
        value = start == from ? value : -value;
        if (type.isInteger()) {
            putInteger(into, type, value);
        } else if (point - start <= type.precision() - type.scale()) {
            into.putUnscaled(value >> 63, value);
        } else {
            return false;
        }
        return true;
    }

    private static void putNumber(Vector into, DeltaType type, String text) {
        BigDecimal value = decimal(text.equals("true") ? "1" : text.equals("false") ? "0" : text);
        if (!type.isInteger()) {
            into.putDecimal(value);
            return;
        }
        try {
            putInteger(into, type, value.longValueExact());
        } catch (ArithmeticException e) {
            throw new BadValueException(text, "would be rounded by, or is too large for, " + type);
        }
    }

    public static void putInteger(Vector into, DeltaType type, long value) {
        long narrowed = switch (type.kind()) {
            case BYTE -> (byte) value;
            case SHORT -> (short) value;
            case INTEGER -> (int) value;
            default -> value;
        };
        if (narrowed != value) {
            throw new BadValueException(String.valueOf(value), "is too large for " + type);
        }
        into.putLong(value);
    }

    private static BigDecimal decimal(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new BadValueException(text, "is not a number that the column's type holds");
        }
    }

    /** In a class of its own, so that a table without arrays does not start Jackson. */
    private static final class JsonArrays {
        private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxStringLength(Integer.MAX_VALUE)
                                .build())
                        .build())
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        private static final TypeReference<List<@Nullable String>> TEXTS = new TypeReference<>() {};

        static void put(Vector into, String json) {
            List<@Nullable String> elements;
            try {
                elements = JSON.readValue(json, TEXTS);
            } catch (IOException e) {
                elements = null;
            }
            if (elements == null) {
                throw new BadValueException(json, "is not an array of one dimension");
            }
            DeltaType type = into.type().scalar();
            into.beginArray(elements.size());
            for (String element : elements) {
                if (element == null) {
                    into.putNull();
                } else if (type.kind() == DeltaType.Kind.BINARY && element.matches("\\\\x(?:\\p{XDigit}{2})*+")) {
                    into.putBytes(HexFormat.of().parseHex(element, 2, element.length()));
                } else {
                    byte[] utf8 = requireUnicode(element).getBytes(UTF_8);
                    putScalar(into, type, utf8, 0, utf8.length);
                }
            }
        }
    }
}
