package dev.sluice.report;

import static dev.sluice.report.Figures.count;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code plan} prints. */
public final class PlanText {
    private PlanText() {}

    public static String of(PlanReport plan) {
        List<String> parts = new ArrayList<>();
        parts.add(plan.name() + ": " + (plan.action().equals("load") ? "would load" : plan.action())
                + "\n  Source  " + plan.source()
                + "\n  Sink    " + plan.sink()
                + "\n  Mode    " + plan.mode() + (plan.key().isEmpty() ? "" : ", by " + String.join(", ", plan.key()))
                + "\n  Reads   " + plan.reads()
                + "\n  Reader  " + plan.reader() + ", on at most " + count(plan.connections(), "connection"));
        if (!plan.splits().isEmpty()) {
            parts.add(section(
                    "Splits: " + plan.splits().size() + " by " + plan.strategy() + ", "
                            + estimate(plan.estimatedRows()),
                    Stream.concat(
                            Stream.of(plan.why()),
                            IntStream.range(0, plan.splits().size())
                                    .mapToObj(i -> "#" + (i + 1) + ", "
                                            + estimate(plan.splits().get(i).estimatedRows()) + "\n"
                                            + plan.splits()
                                                    .get(i)
                                                    .sql()
                                                    .indent(2)
                                                    .stripTrailing()))));
        }
        TextTable columns = new TextTable("Name", "Source type", "Sink type", "Note");
        plan.columns()
                .forEach(column -> columns.add(
                        column.name(), column.sourceType(), column.type(), requireNonNullElse(column.note(), "")));
        parts.add(section("Columns", Stream.of(columns.toString())));
        parts.add(section("Schema changes", plan.schemaChanges().stream()));
        parts.add(section(
                "Promises",
                plan.promises().stream()
                        .map(promise ->
                                (promise.holds() ? "yes  " : "NO   ") + promise.name() + ": " + promise.how())));
        parts.add(section("Warnings", plan.warnings().stream()));
        return parts.stream().filter(part -> !part.isEmpty()).collect(joining("\n\n", "", "\n"));
    }

    private static String estimate(long rows) {
        return rows < 0 ? "an unknown number of rows" : "about " + count(rows, "row");
    }

    private static String section(String title, Stream<String> lines) {
        String body = lines.collect(joining("\n"));
        return body.isEmpty() ? "" : title + "\n" + body.indent(2).stripTrailing();
    }
}
