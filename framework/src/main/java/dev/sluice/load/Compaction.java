package dev.sluice.load;

import dev.sluice.delta.DataFile;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Target;
import dev.sluice.report.RunReport;
import dev.sluice.state.SavedState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/** Folds the small files of many runs into one, in a commit of its own that changes no row. */
public final class Compaction {
    private static final long SMALL_BYTES = 4 << 20;
    private static final int TOO_MANY = 24;

    /** Keeps the work that a small run may be made to wait for bounded. */
    private static final int MAX_FILES = 200;

    private Compaction() {}

    /** Returns whether it committed. {@code target} is the table as the run's own commit left it. */
    public static boolean ifDue(Supplier<SparkSession> spark, Plan plan, Target target, SavedState state) {
        List<DataFile> small = target.files().stream()
                .filter(file -> file.size() < SMALL_BYTES)
                .collect(Collectors.groupingBy(DataFile::partition))
                .values()
                .stream()
                .filter(partition -> partition.size() >= TOO_MANY)
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(DataFile::size))
                .limit(MAX_FILES)
                .toList();
        if (small.isEmpty()) {
            return false;
        }
        Change none = new Change(RunReport.Rows.NONE, false, Positions.none(), Positions.none(), List.of());
        new ChangeWriter(plan, new Holdings(spark, target, target.layout().orElseThrow()))
                .write(
                        none,
                        new FileEdits(List.of(), small, Map.of()),
                        false,
                        state.committedAs(state.run(), state.sequence() + 1));
        return true;
    }
}
