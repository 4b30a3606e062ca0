package dev.sluice.state;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeltaTable;
import dev.sluice.storage.Json;
import dev.sluice.storage.Storage;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A whole-table read that has not been committed, with the splits that are done.
 *
 * @param identity a digest of all that must be the same for a later run to carry on
 * @param state what the first attempt would have saved: the watermark from before any row was read
 */
public record PartialLoad(
        String identity,
        long startedMillis,
        SavedState state,
        String strategy,
        List<String> splits,
        Map<Integer, Done> done) {
    /** Well within the week for which VACUUM leaves unknown files alone. */
    private static final Duration LIFETIME = Duration.ofDays(6);

    public record Done(List<DataFile> files, Map<String, Long> zeroDates, Map<String, Long> cutFractions)
            implements Serializable {
        public boolean existsIn(DeltaTable table) {
            return files.stream()
                    .allMatch(file -> Storage.get(() -> table.files().exists(file.in(table.root()))));
        }
    }

    /** The partial load that the table holds, if its files are all there. */
    public static Optional<PartialLoad> find(DeltaTable table, String identity) {
        return table.lines(path(table)).stream()
                .findFirst()
                .map(Json::tree)
                .filter(json -> json.path("identity").asText().equals(identity))
                .map(json -> Json.read(json, PartialLoad.class))
                .filter(load -> System.currentTimeMillis() - load.startedMillis() < LIFETIME.toMillis())
                .filter(load -> load.done().values().stream().allMatch(split -> split.existsIn(table)));
    }

    public static void forget(DeltaTable table) {
        table.delete(path(table));
    }

    public void save(DeltaTable table, Map<Integer, Done> nowDone) {
        table.replace(
                path(table),
                List.of(Json.write(new PartialLoad(identity, startedMillis, state, strategy, splits, nowDone))));
    }

    private static Path path(DeltaTable table) {
        return new Path(table.root(), StateStore.FOLDER + "/partial.json");
    }
}
