package dev.sluice.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sink as it stands. {@code version} and {@code rows} are null if there is no table yet.
 *
 * @param lastSuccess when the last run that loaded, or found nothing to do, started; an ISO 8601 instant
 * @param history the latest runs, oldest first
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StatusReport(
        String name,
        String sink,
        @Nullable Long version,
        @Nullable Long rows,
        @Nullable String watermark,
        @Nullable String lastSuccess,
        List<RunReport> history) {

    Optional<RunReport> lastRun() {
        return history.isEmpty() ? Optional.empty() : Optional.of(history.get(history.size() - 1));
    }
}
