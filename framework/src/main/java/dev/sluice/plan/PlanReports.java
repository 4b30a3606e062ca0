package dev.sluice.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.sluice.report.PlanReport;
import dev.sluice.report.PlanReport.PlannedColumn;
import dev.sluice.report.PlanReport.PlannedSplit;
import dev.sluice.report.PlanReport.Promise;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.Source;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.TextRow;
import dev.sluice.split.Splits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Describes a plan for a reviewer. */
public final class PlanReports {
    private static final double SAMPLED_ROWS = 50_000;
    private static final int SPLITS_A_QUERY = 500;

    private PlanReports() {}

    public static PlanReport of(Plan plan, Source source) {
        Subject subject = plan.subject();
        List<String> conditions = plan.splits().conditions();
        List<Long> estimates = estimates(plan, source.control());
        String selectList = subject.staged().selectList();
        List<PlannedSplit> splits = IntStream.range(0, conditions.size())
                .mapToObj(i -> new PlannedSplit(
                        Splits.narrow(plan.reading().rows(), conditions.get(i)).select(selectList), estimates.get(i)))
                .toList();
        return new PlanReport(
                plan.pipeline().name(),
                subject.label() + " on " + source.endpoint(),
                plan.target().table().toString(),
                plan.pipeline().sink().mode().text(),
                subject.key().names(),
                !plan.hasWork() ? "unchanged" : plan.waitsForWindow() ? "deferred" : "load",
                plan.reading().why() + (plan.deletes() == null ? "" : "; keys are compared to find deleted rows"),
                subject.projection().asText() ? "spark" : "direct",
                Math.max(1, Math.min(conditions.size(), source.maxReaders()) + (source.canShareSnapshot() ? 1 : 0)),
                plan.splits().strategy(),
                plan.splits().why(),
                plan.reading().estimatedRows(),
                splits,
                columns(subject),
                plan.evolution().changes(),
                promises(plan, source),
                Advice.of(plan, estimates));
    }

    private static List<Long> estimates(Plan plan, Session session) {
        Reading reading = plan.reading();
        List<String> conditions = plan.splits().conditions();
        if (conditions.size() <= 1) {
            return Collections.nCopies(conditions.size(), reading.estimatedRows());
        }
        double fraction = SAMPLED_ROWS / Math.max(1, reading.estimatedRows());
        Optional<Selection> sample = fraction < 0.5
                ? session.sql().sample(plan.subject().table(), reading.rows(), fraction)
                : Optional.empty();
        List<Long> estimates = new ArrayList<>();
        for (List<String> some : Lists.partition(conditions, SPLITS_A_QUERY)) {
            String counts = some.stream()
                    .map(condition -> "COUNT(CASE WHEN " + condition + " THEN 1 END)")
                    .collect(joining(", "));
            TextRow row =
                    session.rows(sample.orElse(reading.rows()).select(counts)).get(0);
            IntStream.range(0, some.size())
                    .forEach(i -> estimates.add(Math.round(row.number(i) / (sample.isPresent() ? fraction : 1))));
        }
        return estimates;
    }

    private static List<PlannedColumn> columns(Subject subject) {
        List<PlannedColumn> columns = new ArrayList<>();
        for (CopiedColumn column : subject.projection().columns()) {
            ColumnType type = column.source().type();
            List<String> notes = new ArrayList<>();
            if (!column.name().equals(column.source().name())) {
                notes.add("renamed from " + column.source().name());
            }
            if (column.mask() != null) {
                notes.add("masked: " + column.mask().name().toLowerCase(Locale.ROOT));
            } else if (column.isVerbatim()
                    && (type.has(ColumnType.Trait.UNCONSTRAINED_DECIMAL) || type.has(ColumnType.Trait.WIDE_DECIMAL))) {
                notes.add("exact text; for a number, add customSchema: {"
                        + column.source().name() + ": \"decimal(38,10)\"}");
            }
            columns.add(new PlannedColumn(
                    column.name(),
                    type.name(),
                    column.field().type().toString(),
                    notes.isEmpty() ? null : String.join("; ", notes)));
        }
        subject.pipeline()
                .transform()
                .add()
                .forEach((name, sql) ->
                        columns.add(new PlannedColumn(name.text(), "", "as Spark infers it", "added: " + sql)));
        subject.mode()
                .ownColumns(subject.pipeline().sink())
                .forEach(field -> columns.add(
                        new PlannedColumn(field.name(), "", field.type().toString(), "kept by Sluice")));
        return columns;
    }

    private static List<Promise> promises(Plan plan, Source source) {
        return List.of(
                new Promise("One run, one commit", true, "rows and watermark are committed together"),
                eachRowOnce(plan, source),
                noChangeSkipped(plan),
                new Promise(
                        "The source is safe",
                        true,
                        "at most " + plan.pipeline().source().maxConnections() + " sessions, which only read"),
                new Promise(
                        "Secrets stay secret",
                        true,
                        "passwords, the mask key and the clear values of masked columns are never written"));
    }

    private static Promise eachRowOnce(Plan plan, Source source) {
        String name = "Each row once";
        List<SourceColumn> columns = plan.splits().columns();
        if (plan.splits().conditions().size() <= 1) {
            return new Promise(name, true, "one statement reads all rows");
        }
        if (plan.resumed() == null && source.canShareSnapshot()) {
            return new Promise(name, true, "all splits read one snapshot");
        }
        return plan.resumed() != null
                        || (!columns.isEmpty()
                                && Key.inSource(plan.pipeline(), plan.subject().table())
                                        .containsAll(columns))
                ? new Promise(name, true, "splits are cut by the key, which does not move")
                : new Promise(
                        name,
                        false,
                        source.dialect().name()
                                + " shares no snapshot, so a row that moves between splits during the read may be missed or doubled; split by the key");
    }

    private static Promise noChangeSkipped(Plan plan) {
        String name = "No change is skipped";
        if (plan.subject().watermark() == null
                || !plan.subject().mode().keepsRows()
                || plan.options().isBackfill()) {
            return new Promise(name, true, "the run does not rely on a saved watermark");
        }
        return plan.protection() == null
                ? new Promise(
                        name,
                        false,
                        "only the lookback protects this source: a row that commits longer than that after its stamp is missed")
                : new Promise(name, true, plan.protection());
    }
}
