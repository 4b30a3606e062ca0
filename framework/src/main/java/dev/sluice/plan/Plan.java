package dev.sluice.plan;

import dev.sluice.parquet.FileTarget;
import dev.sluice.source.SourceColumn;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.Window;
import dev.sluice.split.Splits;
import dev.sluice.state.PartialLoad;
import dev.sluice.state.SavedState;
import dev.sluice.storage.Json;
import dev.sluice.type.Field;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a run will do. {@code plan} prints it, and {@code run} carries it out.
 *
 * @param replacesRows whether the rows read take the place of all that the table holds
 * @param deletes null unless rows may have been deleted, and the run must find out which
 * @param resumed the earlier attempt whose finished splits are kept
 * @param next the state to commit
 * @param protection how late commits are caught; null if only by the lookback
 * @param layoutIsDue whether the spec asks for properties or a layout that the table lacks
 * @param replacesSchema whether columns may be dropped, and types change freely
 */
public record Plan(
        Subject subject,
        RunOptions options,
        Target target,
        Evolution evolution,
        boolean replacesRows,
        Reading reading,
        @Nullable Deletes deletes,
        Splits splits,
        int fetchSize,
        @Nullable PartialLoad resumed,
        SavedState next,
        @Nullable String protection,
        boolean layoutIsDue,
        boolean replacesSchema) {

    public Pipeline pipeline() {
        return subject.pipeline();
    }

    /** Whether the table must get a commit even if no row changes. */
    public boolean mustCommit() {
        SavedState saved = target.saved();
        return saved == null
                || layoutIsDue
                || !evolution.changes().isEmpty()
                || !saved.definition().equals(next.definition());
    }

    public boolean hasWork() {
        return mustCommit() || reading.extent() != Reading.Extent.NOTHING || deletes != null;
    }

    public boolean waitsForWindow() {
        Window window = pipeline().connection().window();
        return window != null && reading.isWhole() && !options.ignoreWindow() && !window.contains(Instant.now());
    }

    /** A row stays in its range of the primary key, so such splits fit together even if read at different times. */
    public boolean isResumable() {
        List<String> columns = splits.columns().stream().map(SourceColumn::name).toList();
        return resumed != null
                || (reading.isWhole()
                        && splits.areRanges()
                        && splits.conditions().size() > 1
                        && subject.table().primaryKey().containsAll(columns));
    }

    /** The folder in the table under which the run writes. VACUUM would skip one that starts with an underscore. */
    public String folder() {
        return "run-" + next.run();
    }

    public FileTarget fileTarget(List<Field> fields) {
        Set<String> lookedUp = new HashSet<>(subject.key().names());
        lookedUp.addAll(subject.stampNames());
        pipeline().sink().clusterBy().forEach(column -> lookedUp.add(column.text()));
        return new FileTarget(target.table().storage(), target.table().root().toString(), folder(), fields, lookedUp);
    }

    /** What must be the same for a later run to finish this one's read. */
    public String identity() {
        return identity(subject, target, next, replacesRows);
    }

    static String identity(Subject subject, Target target, SavedState next, boolean replacesRows) {
        return Definition.digest(Json.write(List.of(
                SavedState.FORMAT,
                next.pipeline(),
                next.definition(),
                subject.staged().fields().toString(),
                target.sequence(),
                replacesRows)));
    }
}
