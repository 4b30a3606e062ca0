package dev.sluice.plan;

import org.jspecify.annotations.Nullable;

/** The flags of {@code run}. {@code from} and {@code to} are watermark values, and bound a half-open range. */
public record RunOptions(
        boolean fullRefresh,
        boolean acceptChange,
        boolean allowEmpty,
        boolean ignoreWindow,
        boolean adopt,
        @Nullable String from,
        @Nullable String to) {
    public static final RunOptions DEFAULT = new RunOptions(false, false, false, false, false, null, null);

    public boolean isBackfill() {
        return from != null || to != null;
    }
}
