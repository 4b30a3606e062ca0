package dev.sluice.delta;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One commit, apart from the rows that it adds.
 *
 * @param base the version that it was worked out from; null makes the table
 * @param trimmed files that lose some rows, and what each becomes
 * @param changesRows false if rows only move between files
 * @param application with {@code sequence}, fences off any other run of the pipeline
 * @param note saved with the commit, atomically
 */
public record Commit(
        DeltaTable table,
        @Nullable TableSnapshot base,
        Layout layout,
        List<DataFile> removed,
        Map<DataFile, DataFile> trimmed,
        boolean changesRows,
        String application,
        long sequence,
        String note) {

    /** What a note starts with, in {@code engineInfo} or {@code userMetadata}. */
    private static final String MARK = "Sluice ";

    String markedNote() {
        return MARK + note;
    }

    public static Optional<String> noteIn(JsonNode commitInfo) {
        return Stream.of("userMetadata", "engineInfo")
                .map(field -> commitInfo.path(field).asText())
                .filter(text -> text.matches("(?s)(Kernel-[^/]*/)?" + MARK + "\\{.*"))
                .map(text -> text.substring(text.indexOf('{')))
                .findFirst();
    }
}
