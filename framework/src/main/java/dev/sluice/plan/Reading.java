package dev.sluice.plan;

import dev.sluice.source.Selection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which rows a run reads.
 *
 * @param condition what narrows the pipeline's scope down to {@code rows}; null for a whole read
 * @param why in words, for {@code plan}
 * @param watched the rows to fingerprint for the next run, by their name in the saved state
 * @param contested those of the rows that may share their key with a newer row that is not read; null if none can
 */
public record Reading(
        Extent extent,
        Selection rows,
        @Nullable String condition,
        long estimatedRows,
        String why,
        Map<String, Selection> watched,
        @Nullable Selection contested) {
    Reading(
            Extent extent,
            Selection rows,
            @Nullable String condition,
            long estimatedRows,
            String why,
            Map<String, Selection> watched) {
        this(extent, rows, condition, estimatedRows, why, watched, null);
    }

    public enum Extent {
        WHOLE,
        PART,
        NOTHING
    }

    public boolean isWhole() {
        return extent == Extent.WHOLE;
    }
}
