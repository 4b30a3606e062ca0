package dev.sluice.plan;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.Layout;
import dev.sluice.delta.TableSnapshot;
import dev.sluice.error.SluiceException;
import dev.sluice.state.SavedState;
import dev.sluice.state.StateStore;
import dev.sluice.state.StateStore.Trust;
import dev.sluice.storage.Storage;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * The sink as a run finds it.
 *
 * @param saved the pipeline's own state; null at its first run, or if the state is lost
 * @param sequence the pipeline's last transaction version in this table; 0 for none
 */
public record Target(
        DeltaTable table,
        @Nullable TableSnapshot snapshot,
        @Nullable SavedState saved,
        long sequence,
        Trust trust) {

    /** Stops if the place holds something that is not the pipeline's, unless {@code adopt} takes a table over. */
    public static Target inspect(DeltaTable table, String pipeline, boolean adopt) {
        TableSnapshot snapshot = table.snapshot().orElse(null);
        if (snapshot == null) {
            requireNoStrangers(table);
            return new Target(table, null, null, 0, Trust.WHOLE);
        }
        StateStore.Found found = new StateStore(table).find(snapshot);
        SavedState state = found.state();
        long sequence =
                snapshot.transactionVersion(SavedState.application(pipeline)).orElse(0L);
        boolean own = state == null ? sequence > 0 : state.pipeline().equals(pipeline);
        if (!own && !adopt) {
            String owner = state == null
                    ? "Sluice did not make the table at " + table
                    : "The table at " + table + " belongs to the pipeline '" + state.pipeline() + "'";
            throw new SluiceException(owner + ". Choose another sink, or run once with --adopt to take it over.");
        }
        if (!own || state == null) {
            return new Target(table, snapshot, null, sequence, Trust.DOUBTED);
        }
        boolean missedACommit = state.sequence() != sequence && found.trust() == Trust.WHOLE;
        return new Target(table, snapshot, state, sequence, missedACommit ? Trust.DOUBTED : found.trust());
    }

    /** VACUUM would delete whatever else lies in a table's folder. */
    private static void requireNoStrangers(DeltaTable table) {
        if (Storage.get(() -> table.files().exists(table.root())) && !new StateStore(table).isClaimed()) {
            for (FileStatus entry : Storage.get(() -> table.files().listStatus(table.root()))) {
                if (!entry.getPath().getName().matches("[._].*|run-[0-9a-f-]+|lost\\+found")
                        || entry.getPath().equals(table.root())) {
                    throw new SluiceException("The sink " + table + " is not a Delta table, and is not empty: there is "
                            + entry.getPath().getName() + ". Choose a new or empty folder.");
                }
            }
        }
    }

    public List<DataFile> files() {
        return snapshot == null ? List.of() : snapshot.files();
    }

    public Optional<Layout> layout() {
        return Optional.ofNullable(snapshot).map(TableSnapshot::layout);
    }
}
