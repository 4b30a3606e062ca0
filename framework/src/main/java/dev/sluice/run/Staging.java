package dev.sluice.run;

import static java.util.stream.Collectors.toSet;

import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.TableSnapshot;
import dev.sluice.plan.Plan;
import dev.sluice.state.PartialLoad;
import dev.sluice.storage.Storage;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The run's own folder in the table. What a killed run leaves there, VACUUM removes. */
record Staging(Plan plan) {
    /** Deletes the files that neither the table nor a load that may be resumed refers to. */
    void sweep() {
        DeltaTable table = plan.target().table();
        Path folder = new Path(table.root(), plan.folder());
        if (!Storage.get(() -> table.files().exists(folder))) {
            return;
        }
        Optional<TableSnapshot> snapshot = table.snapshot();
        long version = snapshot.map(TableSnapshot::version).orElse(-1L);
        long base = Optional.ofNullable(plan.target().snapshot())
                .map(TableSnapshot::version)
                .orElse(-1L);
        // After further commits, a file may be gone from the table and still be needed for its history.
        if (version > base + 1) {
            return;
        }
        // No lock keeps a second run off an object store. It may have resumed this load, and commit these files.
        if (!table.isLocal() && plan.isResumable() && version == base) {
            return;
        }
        Set<Path> used = Stream.concat(
                        snapshot.stream().flatMap(found -> found.files().stream()),
                        PartialLoad.find(table, plan.identity()).stream()
                                .flatMap(load -> load.done().values().stream())
                                .flatMap(split -> split.files().stream()))
                .map(file -> file.in(table.root()))
                .filter(file -> file.getParent().equals(folder))
                .collect(toSet());
        if (used.isEmpty()) {
            table.delete(folder);
        } else {
            Stream.of(Storage.get(() -> table.files().listStatus(folder)))
                    .map(FileStatus::getPath)
                    .filter(file -> !used.contains(file))
                    .forEach(table::delete);
        }
    }
}
