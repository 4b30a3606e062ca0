package dev.sluice.verify;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.sluice.error.SluiceException;
import dev.sluice.load.Change;
import dev.sluice.load.Change.Addition;
import dev.sluice.load.ChangeWriter;
import dev.sluice.load.Delivery;
import dev.sluice.load.LoadMode;
import dev.sluice.load.Positions;
import dev.sluice.load.Rules;
import dev.sluice.plan.Plan;
import dev.sluice.report.RunReport;
import dev.sluice.state.SavedState;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Mends what a comparison found, in one commit that leaves the watermark where it is. */
record Repair(Delivery delivery, LoadMode mode) {

    /** {@code faults} holds nothing that is pending, and nothing that the mode is right to keep. */
    void commit(Comparison faults) {
        Plan plan = delivery.plan();
        if (plan.mustCommit() || delivery.retypes()) {
            throw new SluiceException(
                    "The table lags behind its spec or the source's columns. Run the pipeline first, and then verify --repair.");
        }
        Delivery right = Comparison.only(delivery, faults.missing().plus(faults.different()));
        Rules.check(right.arrivals(), plan);
        Change change = mode.matchesByKey() ? byMode(right, faults) : inPlace(right, faults);
        change.requireRowsToRemain(delivery, mode);
        new ChangeWriter(plan, delivery.held()).write(change, false, state(plan));
    }

    /** As a run would load these rows, so that scd2 keeps its history and a marked row its mark. */
    private Change byMode(Delivery right, Comparison faults) {
        Change change =
                mode.change(right.withAbsent(rows -> rows.filter(faults.gone().contain())));
        return new Change(
                change.counts(),
                change.clears(),
                change.replaced(),
                change.deleted().plus(faults.repeated()),
                change.additions());
    }

    private static Change inPlace(Delivery right, Comparison faults) {
        Positions surplus = faults.gone().plus(faults.repeated());
        // Not the counterparts of rows that are pending, which are not replaced now.
        List<String> identity = Comparison.identity(right.plan().subject());
        Dataset<Row> outdated = right.held().rows(faults.outdated());
        Positions replaced = faults.different().isEmpty()
                ? Positions.none()
                : Comparison.sharing(
                        new Hashes(outdated).of(identity),
                        outdated,
                        right.arrivals().rows());
        return new Change(
                new RunReport.Rows(
                        0, faults.missing().count(), faults.different().count(), surplus.count()),
                false,
                replaced,
                surplus,
                List.of(Addition.of(right.arrivals(), faults.different())));
    }

    /** A fingerprint of rows that the source has changed since would no longer describe the table. */
    private static SavedState state(Plan plan) {
        SavedState saved = requireNonNull(plan.target().saved());
        return saved.committedAs(plan.next().run(), plan.next().sequence())
                .withFingerprints(
                        Maps.difference(saved.fingerprints(), plan.next().fingerprints())
                                .entriesInCommon());
    }
}
