package dev.sluice.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads and prints dates and times as databases spell them, with no time zone of the JVM involved. A time without an
 * offset counts as UTC.
 *
 * @param seconds since 1970
 */
public record TimeText(long seconds, int nanos) {
    public static final long SECONDS_A_DAY = 86_400;
    public static final TimeText LEAST = new TimeText(LocalDate.of(1, 1, 1).toEpochDay() * SECONDS_A_DAY, 0);
    public static final TimeText GREATEST =
            new TimeText(LocalDate.of(10_000, 1, 1).toEpochDay() * SECONDS_A_DAY - 1, 999_999_000);

    private static final Pattern GENERAL = Pattern.compile(
            "\\s*([+-]?\\d{4,9})-(\\d\\d?)-(\\d\\d?)(?:[Tt ]+(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,9}))?)?)?"
                    + " ?(Z|[+-]\\d\\d(?::?\\d\\d){0,2})?( BC)?\\s*");
    private static final DateTimeFormatter PRINTED = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT);
    private static final int DATE_LENGTH = 10;
    private static final int TIME_LENGTH = 19;
    private static final int[] NANOS_A_DIGIT = {
        1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
    };

    /** Returns null for MySQL's zero and part-zero dates. */
    public static @Nullable TimeText parse(byte[] text, int from, int length) {
        TimeText common = parseCommon(text, from, length);
        return common != null ? common : parse(new String(text, from, length, UTF_8));
    }

    /** Returns null for MySQL's zero and part-zero dates. */
    public static @Nullable TimeText parse(String text) {
        if (text.equals("infinity") || text.equals("-infinity")) {
            return text.startsWith("-") ? LEAST : GREATEST;
        }
        Matcher parts = GENERAL.matcher(text);
        if (!parts.matches()) {
            throw new BadValueException(text, "is not a date or time such as 2026-01-31 23:59:00");
        }
        int year = parts.group(9) == null ? number(parts, 1) : 1 - number(parts, 1);
        if (number(parts, 2) == 0 || number(parts, 3) == 0) {
            return null;
        }
        try {
            ZoneOffset offset = ZoneOffset.of(requireNonNullElse(parts.group(8), "Z"));
            long seconds = LocalDateTime.of(
                            year,
                            number(parts, 2),
                            number(parts, 3),
                            number(parts, 4),
                            number(parts, 5),
                            number(parts, 6))
                    .toEpochSecond(offset);
            String fraction = requireNonNullElse(parts.group(7), "");
            return new TimeText(seconds, number(parts, 7) * NANOS_A_DIGIT[fraction.length()]);
        } catch (DateTimeException e) {
            throw new BadValueException(text, "is not in the calendar");
        }
    }

    /** The form that nearly every value has, read without a String or a pattern; null for any other. */
    private static @Nullable TimeText parseCommon(byte[] text, int from, int length) {
        boolean hasTime =
                length >= TIME_LENGTH && text[from + 10] == ' ' && text[from + 13] == ':' && text[from + 16] == ':';
        if ((length != DATE_LENGTH && !hasTime) || text[from + 4] != '-' || text[from + 7] != '-') {
            return null;
        }
        int places = Math.max(0, length - TIME_LENGTH - 1);
        if (length > TIME_LENGTH && (places > 9 || text[from + TIME_LENGTH] != '.')) {
            return null;
        }
        int fraction = digits(text, from + TIME_LENGTH + 1, places);
        try {
            long day = LocalDate.of(digits(text, from, 4), digits(text, from + 5, 2), digits(text, from + 8, 2))
                    .toEpochDay();
            int second = hasTime
                    ? LocalTime.of(digits(text, from + 11, 2), digits(text, from + 14, 2), digits(text, from + 17, 2))
                            .toSecondOfDay()
                    : 0;
            return fraction < 0 ? null : new TimeText(day * SECONDS_A_DAY + second, fraction * NANOS_A_DIGIT[places]);
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Far below any valid field if a character is not a digit. */
    private static int digits(byte[] text, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            int digit = text[i] - '0';
            if (digit < 0 || digit > 9) {
                return Integer.MIN_VALUE;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    private static int number(Matcher parts, int group) {
        return Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
    }

    /** Prints seconds since 1970 as {@code 2026-01-31 23:59:00.5}. */
    public static String print(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        int nanos = seconds.subtract(whole).movePointRight(9).intValue();
        return print(LocalDateTime.ofEpochSecond(whole.longValueExact(), nanos, ZoneOffset.UTC));
    }

    public static String print(LocalDateTime time) {
        return PRINTED.format(time);
    }

    public BigDecimal exactSeconds() {
        return BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(nanos, 9));
    }
}
