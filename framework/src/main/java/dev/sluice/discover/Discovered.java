package dev.sluice.discover;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What became of one table. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Discovered(
        String name,
        String table,
        String file,
        Status status,
        @Nullable String watermark,
        List<String> personalData,
        @Nullable String error) {
    public enum Status {
        WRITTEN,
        KEPT,
        FAILED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String summary() {
        if (status == Status.KEPT) {
            return "there already; left as it is";
        }
        return (watermark == null ? "copied whole" : "incremental by " + watermark)
                + (personalData.isEmpty() ? "" : "; likely personal data: " + String.join(", ", personalData));
    }
}
