package dev.sluice.report;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;

/**
 * How the sink compares with the source.
 *
 * @param rows the rows read from the source
 * @param pending rows that differ, but that the next run will bring in line
 */
public record VerifyReport(
        String name, Status status, long rows, long pending, Keys missing, Keys different, Keys extra, long millis) {

    public enum Status {
        EQUAL,
        DIFFERENT,
        REPAIRED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How many rows, and the first few of their keys, each as {@code id=7}. */
    public record Keys(long count, List<String> keys) {}
}
