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
 */
public record Reading(
        Extent extent,
        Selection rows,
        @Nullable String condition,
        long estimatedRows,
        String why,
        Map<String, Selection> watched) {
    public enum Extent {
        WHOLE,
        PART,
        NOTHING
    }

    public boolean isWhole() {
        return extent == Extent.WHOLE;
    }
}
