package dev.sluice.run;

import static java.util.Objects.requireNonNull;

import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.LostRaceException;
import dev.sluice.delta.TableSnapshot;
import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.SluiceException;
import dev.sluice.extract.Extracted;
import dev.sluice.extract.Extractor;
import dev.sluice.extract.Read;
import dev.sluice.load.Change;
import dev.sluice.load.ChangeWriter;
import dev.sluice.load.Compaction;
import dev.sluice.load.DeletedKeys;
import dev.sluice.load.Delivery;
import dev.sluice.load.LoadMode;
import dev.sluice.load.Rivals;
import dev.sluice.load.Rules;
import dev.sluice.plan.Advice;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Planner;
import dev.sluice.plan.RunOptions;
import dev.sluice.plan.Subject;
import dev.sluice.plan.Target;
import dev.sluice.report.RunReport;
import dev.sluice.report.RunReport.Status;
import dev.sluice.source.Retries;
import dev.sluice.source.Source;
import dev.sluice.spec.Pipeline;
import dev.sluice.state.PartialLoad;
import dev.sluice.state.RunHistory;
import dev.sluice.state.RunLock;
import dev.sluice.state.SavedState;
import dev.sluice.state.StateStore;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** One run of one pipeline: plan, extract, load. */
public final class PipelineRun {
    private final Engine engine;
    private final Pipeline pipeline;
    private final RunOptions options;
    private final Outcome outcome;

    /** A remote store may still carry out a commit whose answer was lost, so its files must stay. */
    private boolean commitIsInDoubt;

    public PipelineRun(Engine engine, Pipeline pipeline, RunOptions options) {
        this.engine = engine;
        this.pipeline = pipeline;
        this.options = options;
        this.outcome = new Outcome(pipeline.name());
    }

    /** A failure is a report too; only a spec that is invalid is thrown. */
    public RunReport run() {
        RunReport report;
        try {
            // A split is tried again by itself. This is for when the session that holds the snapshot is lost.
            report = Failures.explained(pipeline, () -> Retries.of(this::attempt));
        } catch (InvalidSpecException e) {
            throw e;
        } catch (SluiceException e) {
            report = outcome.report(Status.FAILED, e.getMessage());
        }
        DeltaTable table = outcome.table;
        if (table != null && outcome.snapshot != null && (outcome.state != null || report.status() == Status.LOADED)) {
            RunReport kept = report;
            afterwards("add the run to the history", () -> new RunHistory(table).add(kept));
        }
        return report;
    }

    private RunReport attempt() {
        LoadMode mode = engine.mode(pipeline);
        DeltaTable table = engine.table(pipeline);
        outcome.table = table;
        outcome.warnings.clear();
        if (options.fullRefresh() || !table.hasLog()) {
            engine.spark().warmUp(pipeline);
        }
        try (Source source = engine.open(pipeline)) {
            Subject subject = describe(mode, source, table);
            try (RunLock lock = RunLock.tryAcquire(table).orElse(null)) {
                if (lock == null) {
                    return outcome.report(Status.DEFERRED, "another run of this pipeline is under way");
                }
                Plan plan = engine.plugins().planner().plan(subject, inspect(table), options, source);
                if (!plan.hasWork()) {
                    return unchanged(plan, plan.next());
                }
                return plan.waitsForWindow() ? outsideWindow() : carryOut(plan, mode, source);
            }
        }
    }

    /** Comes before the lock, so that a mistake leaves no folder behind. A table's history still shows the failure. */
    private Subject describe(LoadMode mode, Source source, DeltaTable table) {
        try {
            return Subject.describe(pipeline, mode, source.control());
        } catch (SluiceException e) {
            afterwards("look at the sink", () -> inspect(table));
            outcome.warnings.clear();
            throw e;
        }
    }

    private Target inspect(DeltaTable table) {
        Target target = Target.inspect(table, pipeline.name(), options.adopt());
        outcome.snapshot = target.snapshot();
        outcome.state = target.saved();
        return target;
    }

    private RunReport carryOut(Plan plan, LoadMode mode, Source source) {
        SinkCatalog catalog = new SinkCatalog(engine.spark(), pipeline);
        boolean registers = catalog.needsRegistering(plan.target().table());
        Supplier<SparkSession> sql = engine.sql(plan);
        try {
            Rules.rehearse(sql, plan);
            Extractor extractor = engine.extractor(pipeline, source, outcome.startMillis);
            Extracted staged = extractor.extract(read(plan));
            outcome.splits = staged.timings();
            if (!staged.isComplete()) {
                return outsideWindow();
            }
            // All is read: from here on, a failure is no reason to keep rows that may be its cause.
            PartialLoad.forget(plan.target().table());
            outcome.warnings.addAll(staged.warnings());
            outcome.warnings.addAll(Advice.of(plan, staged.rowsOfSplits()));
            checkRowCount(plan, staged, source);
            Delivery delivery = Delivery.of(sql, plan, staged, source);
            delivery = delivery.without(Rivals.outranked(delivery, extractor));
            if (plan.deletes() != null && !plan.replacesRows()) {
                delivery = delivery.withAbsent(
                        DeletedKeys.search(delivery, plan.deletes(), mode.live(pipeline.sink()), extractor));
            }
            SavedState next = Planner.confirm(plan, source, staged.rows());
            source.close();

            engine.progress().step(pipeline.name(), "loading");
            outcome.warnings.addAll(Rules.check(delivery.arrivals(), plan));
            Change change = mode.change(delivery);
            if (change.isEmpty() && !plan.mustCommit() && !delivery.retypes()) {
                return unchanged(plan, next);
            }
            change.requireRowsToRemain(delivery, mode);
            commit(plan, delivery, change, next);
        } catch (LostRaceException e) {
            commitIsInDoubt = false;
            if (Target.inspect(plan.target().table(), pipeline.name(), options.adopt())
                            .sequence()
                    == plan.target().sequence()) {
                throw e;
            }
            return outcome.report(Status.DEFERRED, "another run of this pipeline committed first");
        } finally {
            if (!commitIsInDoubt) {
                afterwards("remove the run's spare files", new Staging(plan)::sweep);
            }
        }
        if (registers) {
            catalog.register(plan.target().table());
        }
        if (!plan.reading().isWhole() || (!plan.replacesRows() && plan.target().snapshot() != null)) {
            afterwards("compact small files", () -> compact(plan, sql));
        }
        return outcome.report(Status.LOADED, null);
    }

    private Read read(Plan plan) {
        PartialLoad partial = plan.resumed() != null
                ? plan.resumed()
                : new PartialLoad(
                        plan.identity(),
                        outcome.startMillis,
                        plan.next(),
                        plan.splits().strategy(),
                        plan.splits().conditions(),
                        Map.of());
        engine.progress().step(pipeline.name(), "reading " + plan.reading().why());
        return new Read(
                plan,
                plan.subject().staged(),
                plan.reading().rows(),
                partial.splits(),
                partial.done(),
                // A read that cannot be resumed would never end if the window could stop it.
                () -> !plan.isResumable() || !plan.waitsForWindow(),
                done -> {
                    if (plan.isResumable()) {
                        partial.save(plan.target().table(), done);
                    }
                });
    }

    private void checkRowCount(Plan plan, Extracted staged, Source source) {
        if (pipeline.checks().rowCount() && !plan.splits().conditions().isEmpty()) {
            long counted = plan.reading().rows().count(source.control());
            if (counted != staged.rows()) {
                throw new SluiceException("checks.rowCount failed: " + staged.rows()
                        + " rows were read, and the source counts " + counted + ". Nothing was committed. "
                        + (source.snapshot() == null || plan.resumed() != null
                                ? "Rows may have changed during the read: run again."
                                : "Check that the query gives the same rows each time."));
            }
        }
    }

    private void commit(Plan plan, Delivery delivery, Change change, SavedState next) {
        DeltaTable table = plan.target().table();
        commitIsInDoubt = !table.isLocal();
        long version = new ChangeWriter(plan, delivery.held()).write(change, delivery.retypes(), next);
        commitIsInDoubt = false;
        outcome.changes = change.counts();
        outcome.warnings.addAll(plan.evolution().changes().stream()
                .map(column -> "The column " + column + ".")
                .toList());
        TableSnapshot committed = table.snapshotAt(version);
        outcome.snapshot = committed;
        outcome.state = next;
        afterwards("copy the state", () -> new StateStore(table).keep(committed, next));
    }

    private void compact(Plan plan, Supplier<SparkSession> sql) {
        SavedState state = requireNonNull(outcome.state);
        Target committed =
                new Target(plan.target().table(), outcome.snapshot, state, state.sequence(), StateStore.Trust.WHOLE);
        if (Compaction.ifDue(sql, plan, committed, state)) {
            Target compacted = Target.inspect(committed.table(), pipeline.name(), false);
            if (compacted.trust() == StateStore.Trust.WHOLE) {
                new StateStore(committed.table())
                        .keep(requireNonNull(compacted.snapshot()), requireNonNull(compacted.saved()));
            }
        }
    }

    /** No row changes, so nothing is committed; but the watermark may move on, in the copy of the state. */
    private RunReport unchanged(Plan plan, SavedState next) {
        new SinkCatalog(engine.spark(), pipeline).catchUp(plan.target().table());
        Target target = plan.target();
        SavedState moved = next.committedAs(requireNonNull(target.saved()).run(), target.sequence());
        outcome.state = moved;
        afterwards(
                "copy the state", () -> new StateStore(target.table()).keep(requireNonNull(target.snapshot()), moved));
        return outcome.report(Status.UNCHANGED, null);
    }

    private RunReport outsideWindow() {
        return outcome.report(
                Status.DEFERRED,
                "a whole-table read waits for the connection's window, "
                        + pipeline.connection().window() + "; --ignore-window runs it now");
    }

    /** Housekeeping, whose failure costs no row and so does not fail the run. */
    private void afterwards(String what, Runnable chore) {
        try {
            Failures.explained(pipeline, () -> {
                chore.run();
                return what;
            });
        } catch (SluiceException e) {
            outcome.warnings.add("Could not " + what + ": " + e.getMessage());
        }
    }
}
