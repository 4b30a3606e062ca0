package dev.sluice.run;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.TableSnapshot;
import dev.sluice.error.Secrets;
import dev.sluice.report.RunReport;
import dev.sluice.report.RunReport.Rows;
import dev.sluice.report.RunReport.Status;
import dev.sluice.state.SavedState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers what a run has done so far, for its report. */
final class Outcome {
    final long startMillis = System.currentTimeMillis();
    final List<String> warnings = new ArrayList<>();
    List<RunReport.SplitTiming> splits = List.of();
    Rows changes = Rows.NONE;

    @Nullable
    DeltaTable table;

    @Nullable
    TableSnapshot snapshot;

    @Nullable
    SavedState state;

    private final String name;

    Outcome(String name) {
        this.name = name;
    }

    RunReport report(Status status, @Nullable String why) {
        long read = splits.stream().mapToLong(RunReport.SplitTiming::rows).sum();
        String message = why == null ? null : Secrets.scrub(why);
        return new RunReport(
                name,
                status,
                snapshot == null ? null : snapshot.version(),
                System.currentTimeMillis() - startMillis,
                new Rows(read, changes.inserted(), changes.updated(), changes.deleted()),
                splits,
                warnings.stream().map(Secrets::scrub).toList(),
                Instant.ofEpochMilli(startMillis).toString(),
                table == null ? null : table.toString(),
                Optional.ofNullable(state)
                        .map(SavedState::watermark)
                        .map(SavedState.Watermark::shown)
                        .orElse(null),
                snapshot == null || status == Status.FAILED ? null : DataFile.liveRows(snapshot.files()),
                status == Status.DEFERRED ? message : null,
                status == Status.FAILED ? message : null);
    }
}
