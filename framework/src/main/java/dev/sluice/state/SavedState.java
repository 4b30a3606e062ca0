package dev.sluice.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.delta.DeltaTable;
import dev.sluice.error.SluiceException;
import dev.sluice.source.LateCommitRule;
import dev.sluice.storage.Json;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run leaves for the next. It is saved in the commit of its rows; docs/architecture.md describes the format.
 *
 * @param run the id of the run that made the commit
 * @param sequence the commit's Delta transaction version, which rises by one with each of the pipeline's commits
 * @param definition a digest of each part of the spec that decides what a row should be
 * @param columns the type of each column that came from the source, by its name in the sink
 * @param watermark null if the next run must read everything
 * @param fingerprints of the rows that the next run would read again, as the sink has them
 */
public record SavedState(
        int format,
        String pipeline,
        String run,
        long sequence,
        Map<String, String> definition,
        Map<String, String> columns,
        @Nullable Watermark watermark,
        Map<String, String> fingerprints) {
    public static final int FORMAT = 1;

    /**
     * Positions are numbers, days, or seconds since 1970.
     *
     * @param floor below this, no row is read again; null if there is no such point yet
     * @param high the greatest stamp that was loaded, and neither in the future nor a stray number
     * @param shown what reports give as the watermark
     */
    public record Watermark(
            @Nullable BigDecimal floor,
            @Nullable BigDecimal high,
            @Nullable String shown,
            LateCommitRule.Memory memory) {}

    public static String application(String pipeline) {
        return "sluice:" + pipeline;
    }

    static SavedState parse(JsonNode json, DeltaTable table) {
        int format = json.path("format").asInt();
        if (format > FORMAT) {
            throw new SluiceException("A newer Sluice wrote " + table + ": its state has format " + format
                    + ", and this version reads up to " + FORMAT + ". Upgrade Sluice.");
        }
        return Json.read(json, SavedState.class);
    }

    public SavedState committedAs(String runId, long nextSequence) {
        return new SavedState(format, pipeline, runId, nextSequence, definition, columns, watermark, fingerprints);
    }

    public SavedState withFingerprints(Map<String, String> kept) {
        return new SavedState(format, pipeline, run, sequence, definition, columns, watermark, kept);
    }
}
