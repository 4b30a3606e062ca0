package dev.sluice.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one run. Its JSON form is both the output of {@code run --json} and an entry of the history.
 *
 * @param version the table's version after the run, if there is a table
 * @param startedAt an ISO 8601 instant
 * @param watermark the greatest watermark loaded that was not in the future; a time is in UTC
 * @param tableRows the rows in the table after the run
 * @param reason why a run was deferred
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunReport(
        String name,
        Status status,
        @Nullable Long version,
        long millis,
        Rows rows,
        List<SplitTiming> splits,
        List<String> warnings,
        String startedAt,
        @Nullable String sink,
        @Nullable String watermark,
        @Nullable Long tableRows,
        @Nullable String reason,
        @Nullable String error) {

    public enum Status {
        LOADED,
        UNCHANGED,
        DEFERRED,
        FAILED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Real changes only: a row that was read again and found the same counts as read alone. */
    public record Rows(long read, long inserted, long updated, long deleted) {
        public static final Rows NONE = new Rows(0, 0, 0, 0);
    }

    /** One split of the read; {@code startMillis} counts from the start of the run. */
    public record SplitTiming(long rows, long millis, long startMillis) {}

    /** The time of the slowest split over that of the median one; 1 if there are none. */
    @JsonProperty(access = JsonProperty.Access.READ_ONLY)
    public double skew() {
        long slowest = splits.stream().mapToLong(SplitTiming::millis).reduce(1, Math::max);
        return Math.round(100.0 * slowest / medianSplitMillis()) / 100.0;
    }

    long medianSplitMillis() {
        return splits.stream()
                .mapToLong(split -> Math.max(1, split.millis()))
                .sorted()
                .skip(splits.size() / 2)
                .findFirst()
                .orElse(1);
    }
}
