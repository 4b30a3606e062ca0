package dev.sluice.watermark;

import java.math.BigDecimal;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A number has no clock to tell its future by, so a few values far above the rest stand for it: an id that was typed by
 * hand must not lift the floor above those that the sequence gives next. If the numbers have really jumped, the rows
 * above the gap are soon too many to be strays.
 */
final class Strays {
    static final int MOST_ROWS = 1_000;

    /** How many usual steps make a gap. */
    private static final BigDecimal GAP = BigDecimal.valueOf(100);

    private Strays() {}

    /**
     * The greatest stamp that is no stray.
     *
     * @param highest the stamps of one more than {@link #MOST_ROWS} rows, or of all; not empty
     * @param passed what the last run took for the greatest, below which no gap counts
     */
    static BigDecimal greatestBelow(List<BigDecimal> highest, @Nullable BigDecimal passed) {
        List<BigDecimal> rising = List.copyOf(new TreeSet<>(highest));
        List<BigDecimal> steps = IntStream.range(1, rising.size())
                .mapToObj(i -> rising.get(i).subtract(rising.get(i - 1)))
                .toList();
        BigDecimal widest = usual(steps).multiply(GAP);
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i).compareTo(widest) > 0
                    && (passed == null || rising.get(i + 1).compareTo(passed) > 0)) {
                return passed == null ? rising.get(i) : rising.get(i).max(passed);
            }
        }
        return rising.get(steps.size());
    }

    /** The lower median. One step alone says nothing, and is held against that of a sequence. */
    private static BigDecimal usual(List<BigDecimal> steps) {
        return steps.size() < 2
                ? BigDecimal.ONE
                : steps.stream().sorted().toList().get((steps.size() - 1) / 2);
    }
}
