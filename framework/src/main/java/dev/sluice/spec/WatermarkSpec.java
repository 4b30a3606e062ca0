package dev.sluice.spec;

import dev.sluice.error.Location;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which rows an incremental run reads. The first of {@code columns} that is not NULL counts. */
public record WatermarkSpec(
        List<Name> columns,
        @Nullable Lookback lookback,
        @Nullable Name initialValue,
        boolean trackLateCommits) {

    /** An amount of seconds if {@code isTime} (written with a unit, as in 1h), or else a plain number. */
    public record Lookback(BigDecimal amount, boolean isTime, Location at) {}
}
