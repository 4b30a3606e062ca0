package dev.sluice.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.SluiceException;
import dev.sluice.source.Source;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SinkSpec;
import dev.sluice.spec.WatermarkSpec;
import dev.sluice.split.Splits;
import dev.sluice.state.PartialLoad;
import dev.sluice.state.SavedState;
import dev.sluice.state.StateStore.Trust;
import dev.sluice.watermark.Observation;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes the plan. The order matters: the watermark is observed first, then the snapshot is taken, and all else is read in it. */
public final class Planner {
    private final Splitter splitter;

    @Inject
    Planner(Splitter splitter) {
        this.splitter = splitter;
    }

    public Plan plan(Subject subject, Target target, RunOptions options, Source source) {
        requireRowsToBeToldApart(subject);
        Pipeline pipeline = subject.pipeline();
        SavedState saved = target.saved();
        Map<String, String> definition = Definition.of(subject, source);
        boolean refreshes = options.fullRefresh() || (target.trust() == Trust.REPLACED && !options.isBackfill());
        List<String> edits = edits(saved, definition);
        if (!edits.isEmpty() && subject.mode().keepsRows() && !refreshes && !options.acceptChange()) {
            throw new SluiceException(
                    "The spec has changed since the last run in its " + String.join(" and its ", edits)
                            + ", so rows that are already loaded may no longer be right. Run with --full-refresh to load them again, or with --accept-change to keep them as they are.");
        }
        boolean replacesRows = refreshes || !subject.mode().keepsRows();
        // An edit is the user's own wish, and where all rows are replaced it leaves nothing to protect.
        boolean replacesSchema = refreshes || (replacesRows && !edits.isEmpty());
        Evolution evolution = Evolution.of(target, Evolution.incoming(subject, target), replacesSchema, subject);

        boolean trusted = saved != null && target.trust() == Trust.WHOLE && !refreshes;
        boolean sameWatermark = trusted && !edits.contains("watermark");
        Observation observation = null;
        if (subject.watermark() != null && subject.mode().keepsRows() && !options.isBackfill()) {
            observation = Observation.take(
                    source.control(),
                    subject.table(),
                    subject.scope(),
                    subject.key().sources(),
                    subject.fingerprints().columns(),
                    subject.watermark(),
                    sameWatermark ? requireNonNull(saved).watermark() : null);
        }
        source.freeze();

        Readings readings = new Readings(subject, source);
        Map<String, String> known =
                trusted && edits.isEmpty() ? requireNonNull(saved).fingerprints() : Map.of();
        boolean layoutIsDue = target.layout()
                .filter(layout -> Layouts.isDue(layout, pipeline.sink()))
                .isPresent();
        Reading reading;
        if (options.isBackfill()) {
            reading = readings.range(options);
        } else if (observation == null) {
            reading = readings.everything(evolution.changes().isEmpty() && !layoutIsDue ? known : Map.of());
        } else if (observation.from() == null) {
            reading = readings.whole(observation, whyWhole(target, refreshes));
        } else {
            reading = readings.changes(observation, known, evolution.gaps(subject, target));
        }

        Map<String, String> fingerprints = new TreeMap<>();
        reading.watched().forEach((name, rows) -> fingerprints.put(name, readings.fingerprint(rows)));
        Deletes deletes = null;
        if (pipeline.sink().onDelete() != SinkSpec.OnDelete.KEEP
                && subject.mode().matchesByKey()
                && !options.isBackfill()) {
            deletes = Deletes.survey(subject, target, source.control());
            fingerprints.put(Deletes.NAME, deletes.fingerprint());
            deletes =
                    target.snapshot() == null || deletes.fingerprint().equals(known.get(Deletes.NAME)) ? null : deletes;
        }

        SavedState next = new SavedState(
                SavedState.FORMAT,
                pipeline.name(),
                UUID.randomUUID().toString(),
                target.sequence() + 1,
                definition,
                Evolution.columnsToSave(subject, target, evolution, options.isBackfill()),
                observation != null
                        ? observation.next()
                        : options.isBackfill() && sameWatermark
                                ? requireNonNull(saved).watermark()
                                : null,
                fingerprints);
        PartialLoad resumed = reading.isWhole()
                ? PartialLoad.find(target.table(), Plan.identity(subject, target, next, replacesRows))
                        .orElse(null)
                : null;
        Splits splits = resumed == null
                ? splitter.split(subject, reading, source)
                : new Splits(
                        resumed.strategy(),
                        "carries on an earlier read, of which " + resumed.done().size() + " splits are done",
                        resumed.splits(),
                        List.of(),
                        true);
        return new Plan(
                subject,
                options,
                target,
                evolution,
                replacesRows,
                reading,
                resumed == null ? deletes : null,
                splits,
                Sizes.fetchSize(subject),
                resumed,
                // Rows of two moments match no fingerprint.
                resumed == null ? next : resumed.state().withFingerprints(Map.of()),
                observation == null ? null : observation.protection(),
                layoutIsDue,
                replacesSchema);
    }

    /** A plan that reads everything. Its reading's condition picks the rows that the next run will read. */
    public Plan planToVerify(Subject subject, Target target, Source source) {
        // What someone else did to the table is just what is to be found, and not to be excused.
        Plan next = plan(
                subject,
                new Target(target.table(), target.snapshot(), target.saved(), target.sequence(), Trust.WHOLE),
                RunOptions.DEFAULT,
                source);
        Reading all = new Reading(
                Reading.Extent.WHOLE,
                subject.scope(),
                next.reading().condition(),
                new Readings(subject, source).estimate(subject.scope()),
                "every row",
                Map.of());
        Splits splits = next.reading().isWhole() ? next.splits() : splitter.split(subject, all, source);
        return new Plan(
                subject,
                next.options(),
                target,
                next.evolution(),
                next.replacesRows(),
                all,
                next.deletes(),
                splits,
                next.fetchSize(),
                null,
                next.next().committedAs(UUID.randomUUID().toString(), target.sequence() + 1),
                next.protection(),
                next.layoutIsDue(),
                next.replacesSchema());
    }

    /** Without a snapshot, rows may change during the read. Drops the fingerprints that the sink may then not match. */
    public static SavedState confirm(Plan plan, Source source, long rowsRead) {
        SavedState next = plan.next();
        if (source.snapshot() != null) {
            return next;
        }
        Map<String, String> kept = new TreeMap<>(next.fingerprints());
        plan.reading()
                .watched()
                .forEach((name, rows) -> kept.computeIfPresent(
                        name,
                        (same, before) ->
                                before.equals(plan.subject().fingerprints().of(source.control(), rows))
                                        ? before
                                        : null));
        // A row that came, was read and went again leaves the keys as they were. Only the count betrays it.
        boolean steady = kept.size() == next.fingerprints().size();
        kept.computeIfPresent(
                Deletes.NAME,
                (same, before) -> steady
                                && before.equals(Deletes.survey(plan.subject(), plan.target(), source.control())
                                        .fingerprint())
                                && (rowsRead == 0
                                        || rowsRead == plan.reading().rows().count(source.control()))
                        ? before
                        : null);
        return next.withFingerprints(kept);
    }

    /** Appending skips a row that the table has, value for value. Without key or stamp, a new row could pass for an old one. */
    private static void requireRowsToBeToldApart(Subject subject) {
        WatermarkSpec watermark = subject.pipeline().watermark();
        if (watermark != null
                && subject.mode().keepsRows()
                && !subject.mode().matchesByKey()
                && !subject.key().isUnique()
                && subject.stampNames().size() < subject.stampColumns().size()) {
            throw new InvalidSpecException(
                    watermark.columns().get(0).at(),
                    "The mode '" + subject.pipeline().sink().mode()
                            + "' could not tell a new row from an old one with the same values. Copy the watermark's columns, or the source's primary key.");
        }
    }

    private static List<String> edits(@Nullable SavedState saved, Map<String, String> definition) {
        return saved == null
                ? List.of()
                : definition.keySet().stream()
                        .filter(part -> !Objects.equals(
                                definition.get(part), saved.definition().get(part)))
                        .toList();
    }

    private static String whyWhole(Target target, boolean refreshes) {
        if (target.snapshot() == null) {
            return "this is the first run";
        }
        if (refreshes) {
            return "the table is loaded anew";
        }
        return target.trust() == Trust.WHOLE
                ? "the saved watermark does not apply"
                : "someone else may have changed the table";
    }
}
