package dev.sluice.split;

import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import java.util.List;

/**
 * Conditions in the source's SQL, of which each row meets exactly one.
 *
 * @param why a sentence for {@code plan}
 * @param columns the table's columns that the conditions test, if known
 * @param areRanges whether the conditions are ranges of those columns
 */
public record Splits(
        String strategy, String why, List<String> conditions, List<SourceColumn> columns, boolean areRanges) {
    public static final String EVERY_ROW = "1 = 1";

    public static Splits single(String why) {
        return new Splits("single", why, List.of(EVERY_ROW), List.of(), false);
    }

    /** The rows of one split. */
    public static Selection narrow(Selection rows, String condition) {
        return condition.equals(EVERY_ROW) ? rows : rows.where(condition);
    }

    public Splits because(String reason) {
        return new Splits(strategy, reason, conditions, columns, areRanges);
    }
}
