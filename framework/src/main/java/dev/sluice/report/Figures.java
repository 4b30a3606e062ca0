package dev.sluice.report;

import dev.sluice.type.TimeText;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers and times as people read them, the same in every locale. */
public final class Figures {
    private Figures() {}

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** For a noun whose plural ends in s. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String countOrDash(@Nullable Long count) {
        return count == null ? "-" : count(count);
    }

    static String seconds(long millis) {
        return String.format(Locale.ROOT, millis < 1_000 ? "%.2f s" : "%.1f s", millis / 1000.0);
    }

    /** An ISO 8601 instant, to the second. */
    static String time(String instant) {
        return TimeText.print(BigDecimal.valueOf(Instant.parse(instant).getEpochSecond())) + " UTC";
    }

    static String ago(@Nullable String instant, Instant now) {
        if (instant == null) {
            return "never";
        }
        long seconds = Math.max(0, Duration.between(Instant.parse(instant), now).toSeconds());
        if (seconds < 120) {
            return seconds + " s ago";
        }
        if (seconds < 2 * 3_600) {
            return seconds / 60 + " min ago";
        }
        return seconds < 2 * 86_400 ? seconds / 3_600 + " h ago" : seconds / 86_400 + " days ago";
    }
}
