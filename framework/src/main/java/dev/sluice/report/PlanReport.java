package dev.sluice.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run would do. The text form of {@code plan} is drawn from this, its JSON form.
 *
 * @param action {@code load}, {@code unchanged} or {@code deferred}
 * @param reads which rows are read, and why, in a sentence
 * @param reader {@code direct} or {@code spark}
 * @param connections the most sessions that the run holds at once
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record PlanReport(
        String name,
        String source,
        String sink,
        String mode,
        List<String> key,
        String action,
        String reads,
        String reader,
        int connections,
        String strategy,
        String why,
        long estimatedRows,
        List<PlannedSplit> splits,
        List<PlannedColumn> columns,
        List<String> schemaChanges,
        List<Promise> promises,
        List<String> warnings) {

    public record PlannedSplit(String sql, long estimatedRows) {}

    /** {@code note} tells of a mask, a rename, or a {@code customSchema} line worth adding. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record PlannedColumn(
            String name,
            String sourceType,
            String type,
            @Nullable String note) {}

    public record Promise(String name, boolean holds, String how) {}
}
