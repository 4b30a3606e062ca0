package dev.sluice.spec;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Pattern;

/** Reads a span of time such as {@code 1h30m}, whose form the schema has checked. */
final class Spans {
    private static final Pattern PART = Pattern.compile("([\\d.]+) ?(ms|s|m|h|d)");

    private Spans() {}

    static BigDecimal seconds(String text) {
        return PART.matcher(text)
                .results()
                .map(part -> new BigDecimal(part.group(1))
                        .multiply(new BigDecimal(
                                switch (part.group(2)) {
                                    case "ms" -> "0.001";
                                    case "m" -> "60";
                                    case "h" -> "3600";
                                    case "d" -> "86400";
                                    default -> "1";
                                })))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    static Duration duration(String text) {
        return Duration.ofMillis(seconds(text).movePointRight(3).longValue());
    }
}
