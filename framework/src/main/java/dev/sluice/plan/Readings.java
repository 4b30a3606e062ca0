package dev.sluice.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.plan.Reading.Extent;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Stamp;
import dev.sluice.state.SavedState;
import dev.sluice.type.BadValueException;
import dev.sluice.watermark.Fingerprints;
import dev.sluice.watermark.Observation;
import dev.sluice.watermark.Segments;
import dev.sluice.watermark.WatermarkRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides which rows to read, inside the run's snapshot. */
final class Readings {
    /** Up to here, fingerprinting a table that has no watermark costs less than starting Spark. */
    private static final long SMALL_TABLE = 200_000;

    private static final String ALL = "all";

    private final Subject subject;
    private final Session session;
    private final Map<Selection, String> fingerprints = new HashMap<>();

    Readings(Subject subject, Session session) {
        this.subject = subject;
        this.session = session;
    }

    /** Asks the source once for each set of rows. */
    String fingerprint(Selection rows) {
        return fingerprints.computeIfAbsent(rows, key -> subject.fingerprints().of(session, rows));
    }

    /** Without a watermark. {@code saved} is empty if the sink cannot be taken to be as the last run left it. */
    Reading everything(Map<String, String> saved) {
        Selection rows = subject.scope();
        long estimate = estimate(rows);
        // Appending without a watermark adds every row at every run.
        boolean repeatable = subject.mode().matchesByKey() || !subject.mode().keepsRows();
        boolean small = repeatable && estimate <= SMALL_TABLE && subject.table().bytes() <= SMALL_TABLE * 500;
        Map<String, Selection> watched = small ? Map.of(ALL, rows) : Map.of();
        return small && fingerprint(rows).equals(saved.get(ALL))
                ? new Reading(Extent.NOTHING, rows, null, 0, "nothing: every row is as the last run read it", watched)
                : new Reading(Extent.WHOLE, rows, null, estimate, "every row", watched);
    }

    Reading whole(Observation observation, String why) {
        Selection rows = subject.scope();
        return new Reading(Extent.WHOLE, rows, null, estimate(rows), "every row: " + why, watched(observation, false));
    }

    /** The segments that have changed, and the rows that have a value in a column that the sink has just gained. */
    Reading changes(Observation observation, Map<String, String> saved, List<SourceColumn> gained) {
        Stamp stamp = requireNonNull(subject.watermark()).stamp();
        SavedState.Watermark from = requireNonNull(observation.from());
        Map<String, String> segments = new LinkedHashMap<>(Segments.of(stamp, from, observation.lateRows()));
        gained.forEach(column -> segments.put("column " + column.name(), column.sql() + " IS NOT NULL"));
        Map<String, Long> counts = new HashMap<>();
        List<String> changed = new ArrayList<>();
        segments.forEach((name, condition) -> {
            Selection rows = subject.scope().where(condition);
            String before = saved.getOrDefault(name, Fingerprints.NO_ROWS);
            long count =
                    before.equals(Fingerprints.NO_ROWS) ? rows.count(session) : Fingerprints.rowsOf(fingerprint(rows));
            if (count == 0) {
                fingerprints.put(rows, Fingerprints.NO_ROWS);
                return;
            }
            counts.put(name, count);
            if (before.equals(Fingerprints.NO_ROWS) || !before.equals(fingerprint(rows))) {
                changed.add(name);
            }
        });
        Map<String, Selection> watched = watched(observation, counts.containsKey(Segments.LATE));
        if (changed.isEmpty()) {
            return new Reading(
                    Extent.NOTHING,
                    subject.scope(),
                    null,
                    0,
                    "nothing: no row has changed since the last run",
                    watched);
        }
        // Where keys may repeat, all rows that could outrank a changed one must be read with it.
        boolean keysRepeat = subject.mode().matchesByKey() && !subject.key().isUnique();
        List<String> read = segments.keySet().stream()
                .filter(keysRepeat ? counts::containsKey : changed::contains)
                .toList();
        String condition = Selection.anyOf(read.stream().map(segments::get).toList());
        String why = "the rows that changed"
                + (from.floor() == null ? "" : ", looking from " + stamp.axis().print(from.floor()));
        return new Reading(
                Extent.PART,
                subject.scope().where(condition),
                condition,
                read.stream().mapToLong(name -> counts.getOrDefault(name, 0L)).sum(),
                why,
                watched);
    }

    Reading range(RunOptions options) {
        WatermarkRules watermark = subject.watermark();
        if (watermark == null || !subject.mode().keepsRows() || options.fullRefresh()) {
            throw new InvalidSpecException(
                    subject.pipeline().sink().mode().at(),
                    "--from and --to need a watermark and a mode that keeps rows, and cannot go with --full-refresh.");
        }
        Selection rows = subject.rows()
                .where(bound(watermark, "--from", ">=", options.from()))
                .where(bound(watermark, "--to", "<", options.to()));
        String why = "the range from " + requireNonNullElse(options.from(), "the start") + " to "
                + requireNonNullElse(options.to(), "the end");
        return new Reading(Extent.PART, rows, null, rows.count(session), why, Map.of());
    }

    private @Nullable String bound(WatermarkRules watermark, String flag, String operator, @Nullable String value) {
        try {
            return value == null
                    ? null
                    : watermark
                            .stamp()
                            .compare(operator, watermark.stamp().axis().position(value));
        } catch (BadValueException e) {
            throw new InvalidSpecException(
                    requireNonNull(subject.pipeline().watermark())
                            .columns()
                            .get(0)
                            .at(),
                    flag + " must be a value of this watermark, and " + e.getMessage() + ".");
        }
    }

    /** Looking for late rows scans the table, so it is done twice only if there were some. */
    private Map<String, Selection> watched(Observation observation, boolean foundLateRows) {
        Map<String, Selection> watched = new TreeMap<>();
        Segments.of(
                        requireNonNull(subject.watermark()).stamp(),
                        observation.next(),
                        foundLateRows ? observation.nextLateRows() : null)
                .forEach((name, condition) -> watched.put(name, subject.scope().where(condition)));
        return watched;
    }

    long estimate(Selection rows) {
        long known = subject.table().estimatedRows();
        // Statistics can be far behind a young table, and counting a small one costs nothing.
        return rows.conditions().isEmpty() && known > SMALL_TABLE ? known : rows.count(session);
    }
}
