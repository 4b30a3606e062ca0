package dev.sluice.watermark;

import dev.sluice.source.Stamp;
import dev.sluice.split.Splits;
import dev.sluice.state.SavedState;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts into which a saved watermark divides the rows that a run must look at. Each has a fingerprint in the saved
 * state, and is read only if it has changed: so rows that the lookback covers are not fetched again in vain.
 */
public final class Segments {
    /** Rows below the floor that a late-commit rule names. */
    public static final String LATE = "late";

    /** From the floor up to the greatest stamp that was loaded. */
    public static final String RECENT = "recent";

    public static final String NEWER = "newer";

    private Segments() {}

    /** Each segment's condition, by its name in the saved state. */
    public static Map<String, String> of(Stamp stamp, SavedState.Watermark watermark, @Nullable String lateRows) {
        BigDecimal floor = watermark.floor();
        BigDecimal high = watermark.high();
        if (high == null) {
            return Map.of(NEWER, Splits.EVERY_ROW);
        }
        Map<String, String> segments = new LinkedHashMap<>();
        stamp.missing().ifPresent(condition -> segments.put("unstamped", condition));
        String upToHigh = stamp.compare("<=", high);
        segments.put(RECENT, floor == null ? upToHigh : "(" + stamp.compare(">=", floor) + ") AND (" + upToHigh + ")");
        segments.put(NEWER, stamp.compare(">", high));
        if (lateRows != null && floor != null) {
            segments.put(LATE, "(" + stamp.compare("<", floor) + ") AND (" + lateRows + ")");
        }
        return segments;
    }
}
