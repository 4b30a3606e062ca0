package dev.sluice.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.plan.Reading.Extent;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.Source;
import dev.sluice.source.Stamp;
import dev.sluice.state.SavedState;
import dev.sluice.type.BadValueException;
import dev.sluice.watermark.Fingerprints;
import dev.sluice.watermark.Observation;
import dev.sluice.watermark.Segments;
import dev.sluice.watermark.WatermarkRules;
import java.math.BigDecimal;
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
    private final boolean frozen;
    private final Map<Selection, String> fingerprints = new HashMap<>();

    Readings(Subject subject, Source source) {
        this.subject = subject;
        this.session = source.control();
        this.frozen = source.snapshot() != null;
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

    /** The segments that have changed, and the rows of {@code gaps}: conditions for those whose values the sink lacks. */
    Reading changes(Observation observation, Map<String, String> saved, Map<String, String> gaps) {
        Stamp stamp = requireNonNull(subject.watermark()).stamp();
        SavedState.Watermark from = requireNonNull(observation.from());
        Map<String, String> segments = new LinkedHashMap<>(Segments.of(stamp, from, observation.lateRows()));
        segments.putAll(gaps);
        if (!frozen) {
            // Taken later, a fingerprint could vouch for a change that came just after its segment was found the same.
            watched(observation, false).values().forEach(this::fingerprint);
        }
        Map<String, Long> counts = new HashMap<>();
        List<String> changed = new ArrayList<>();
        segments.forEach((name, condition) -> {
            Selection rows = subject.scope().where(condition);
            String before = saved.getOrDefault(name, Fingerprints.NO_ROWS);
            long count =
                    before.equals(Fingerprints.NO_ROWS) ? rows.count(session) : Fingerprints.rowsOf(fingerprint(rows));
            if (count == 0) {
                fingerprints.putIfAbsent(rows, Fingerprints.NO_ROWS);
                return;
            }
            counts.put(name, count);
            if (before.equals(Fingerprints.NO_ROWS) || !before.equals(fingerprint(rows))) {
                changed.add(name);
            }
        });
        Map<String, Selection> watched = watched(observation, frozen && counts.containsKey(Segments.LATE));
        if (changed.isEmpty()) {
            return new Reading(
                    Extent.NOTHING,
                    subject.scope(),
                    null,
                    0,
                    "nothing: no row has changed since the last run",
                    watched);
        }
        // Where keys may repeat, only newer rows can outrank recent ones, so they are read with them.
        boolean withNewer = keysRepeat() && changed.contains(Segments.RECENT);
        List<String> read = segments.keySet().stream()
                .filter(name -> changed.contains(name)
                        || (withNewer && name.equals(Segments.NEWER) && counts.containsKey(name)))
                .toList();
        List<String> older = changed.stream()
                .filter(name -> !name.equals(Segments.RECENT) && !name.equals(Segments.NEWER))
                .map(segments::get)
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
                watched,
                keysRepeat() && !older.isEmpty() ? subject.scope().where(Selection.anyOf(older)) : null);
    }

    Reading range(RunOptions options) {
        WatermarkRules watermark = subject.watermark();
        if (watermark == null || !subject.mode().keepsRows() || options.fullRefresh()) {
            throw new InvalidSpecException(
                    subject.pipeline().sink().mode().at(),
                    "--from and --to need a watermark and a mode that keeps rows, and cannot go with --full-refresh.");
        }
        BigDecimal from = position(watermark, "--from", options.from());
        BigDecimal to = position(watermark, "--to", options.to());
        if (from != null && to != null && from.compareTo(to) >= 0) {
            throw badRange("--from must be less than --to, which the range does not include.");
        }
        Stamp stamp = watermark.stamp();
        Selection rows = subject.rows()
                .where(from == null ? null : stamp.compare(">=", from))
                .where(to == null ? null : stamp.compare("<", to));
        String why = "the range from " + requireNonNullElse(options.from(), "the start") + " to "
                + requireNonNullElse(options.to(), "the end");
        return new Reading(
                Extent.PART,
                rows,
                null,
                rows.count(session),
                why,
                Map.of(),
                keysRepeat() && options.to() != null ? rows : null);
    }

    private @Nullable BigDecimal position(WatermarkRules watermark, String flag, @Nullable String value) {
        try {
            return value == null ? null : watermark.stamp().axis().position(value);
        } catch (BadValueException e) {
            throw badRange(flag + " must be a value of this watermark, and " + e.getMessage() + ".");
        }
    }

    private InvalidSpecException badRange(String message) {
        return new InvalidSpecException(
                requireNonNull(subject.pipeline().watermark()).columns().get(0).at(), message);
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

    private boolean keysRepeat() {
        return subject.mode().matchesByKey() && !subject.key().isUnique();
    }
}
