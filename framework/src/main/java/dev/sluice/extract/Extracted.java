package dev.sluice.extract;

import dev.sluice.delta.DataFile;
import dev.sluice.plan.Projection;
import dev.sluice.report.RunReport;
import dev.sluice.state.PartialLoad.Done;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The files that a read has staged.
 *
 * @param timings of the splits that this run read
 * @param isComplete false if the connection's window closed before the last split began
 */
public record Extracted(
        Projection columns, List<Done> splits, List<RunReport.SplitTiming> timings, boolean isComplete) {
    public List<DataFile> files() {
        return splits.stream().flatMap(split -> split.files().stream()).toList();
    }

    public List<Long> rowsOfSplits() {
        return splits.stream().map(split -> DataFile.liveRows(split.files())).toList();
    }

    public long rows() {
        return DataFile.liveRows(files());
    }

    /** Tells of the values that Delta cannot hold as they are. */
    public List<String> warnings() {
        return Stream.concat(
                        totals(Done::zeroDates, "zero or part-zero dates in '%s' became NULL."),
                        totals(Done::cutFractions, "values in '%s' lost their digits below a microsecond."))
                .toList();
    }

    private Stream<String> totals(Function<Done, Map<String, Long>> counts, String what) {
        Map<String, Long> totals = new TreeMap<>();
        splits.forEach(split -> counts.apply(split).forEach((column, count) -> totals.merge(column, count, Long::sum)));
        return totals.entrySet().stream().map(total -> total.getValue() + " " + what.formatted(total.getKey()));
    }
}
