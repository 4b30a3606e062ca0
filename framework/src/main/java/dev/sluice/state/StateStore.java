package dev.sluice.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.delta.Commit;
import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.TableSnapshot;
import dev.sluice.storage.Json;
import dev.sluice.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the saved state of a table. The commit is the truth; a copy beside the table outlives the log, and spares
 * reading it.
 */
public record StateStore(DeltaTable table) {
    static final String FOLDER = "_sluice";

    /** Operations that leave every row as it is. */
    private static final Pattern HARMLESS = Pattern.compile(
            "OPTIMIZE|VACUUM.*|REORG|(UN)?SET TBLPROPERTIES|(ADD|DROP) CONSTRAINT|UPGRADE PROTOCOL|DROP FEATURE|CLUSTER BY|COMPUTE STATS|CHANGE COLUMN");

    /** How far the table can be trusted to be as the state describes it. */
    public enum Trust {
        WHOLE,
        /** Someone else may have changed rows: all must be read and compared again. */
        DOUBTED,
        /** Someone replaced the table's content. */
        REPLACED
    }

    /** {@code state} is null if no Sluice commit is to be found. */
    public record Found(@Nullable SavedState state, Trust trust) {}

    /** The copy: the state, which holds for the table with this id up to this version. */
    private record Copy(String table, long version, SavedState state) {}

    public Found find(TableSnapshot snapshot) {
        Optional<JsonNode> copy = table.jsonLines(path()).stream()
                .findFirst()
                .filter(json -> json.path("table").asText().equals(snapshot.id())
                        && json.path("version").asLong() <= snapshot.version());
        Optional<JsonNode> state = copy.map(json -> json.path("state"));
        Trust trust = Trust.WHOLE;
        for (long version = snapshot.version();
                version > copy.map(json -> json.path("version").asLong()).orElse(-1L);
                version--) {
            Optional<JsonNode> info = table.commitInfo(version);
            Optional<String> note = info.flatMap(Commit::noteIn);
            if (note.isPresent()) {
                state = note.map(Json::tree);
                break;
            }
            String operation = info.map(json -> json.path("operation").asText()).orElse("");
            if (trust != Trust.REPLACED && !HARMLESS.matcher(operation).matches()) {
                trust = operation.contains("REPLACE TABLE") ? Trust.REPLACED : Trust.DOUBTED;
            }
            if (info.isEmpty()) {
                break;
            }
        }
        return new Found(state.map(json -> SavedState.parse(json, table)).orElse(null), trust);
    }

    /** Notes that a state holds for a version. If this is lost, the next run only does more work. */
    public void keep(TableSnapshot snapshot, SavedState state) {
        table.replace(path(), List.of(Json.write(new Copy(snapshot.id(), snapshot.version(), state))));
    }

    /** Notes that the folder held nothing foreign, so that the files of a first run that is killed are not taken for such. */
    public void claim() {
        table.replace(claimPath(), List.of());
    }

    public boolean isClaimed() {
        return Storage.get(() -> table.files().exists(claimPath()));
    }

    private Path claimPath() {
        return new Path(table.root(), FOLDER + "/claimed");
    }

    private Path path() {
        return new Path(table.root(), FOLDER + "/state.json");
    }
}
