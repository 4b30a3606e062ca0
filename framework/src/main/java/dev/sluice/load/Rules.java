package dev.sluice.load;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.SluiceException;
import dev.sluice.extract.Extracted;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Projection;
import dev.sluice.report.Figures;
import dev.sluice.spec.ChecksSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** Holds the rows that were read against {@code checks.rules}. As in a SQL CHECK, NULL passes. */
public final class Rules {
    private static final int KEYS_SHOWN = 5;

    private static final String VERDICT = Projection.RESERVED + "_rule";

    private Rules() {}

    /** Tries the spec's added columns and rules on no rows, so that a mistake in one does not cost a whole read. */
    public static void rehearse(Supplier<SparkSession> spark, Plan plan) {
        List<ChecksSpec.Rule> rules = plan.pipeline().checks().rules();
        if (!rules.isEmpty() || !plan.pipeline().transform().add().isEmpty()) {
            withVerdicts(
                    new Arrivals(spark, plan, new Extracted(plan.subject().staged(), List.of(), List.of(), true))
                            .rows(),
                    rules);
        }
    }

    /** Stops the run if a rule that must hold does not, and returns warnings for the others. */
    public static List<String> check(Arrivals arrivals, Plan plan) {
        List<ChecksSpec.Rule> rules = plan.pipeline().checks().rules();
        if (rules.isEmpty() || arrivals.count() == 0) {
            return List.of();
        }
        Dataset<Row> rows = withVerdicts(arrivals.rows(), rules);
        List<Column> broken = IntStream.range(0, rules.size())
                .mapToObj(i -> functions.not(Columns.named(VERDICT + i)))
                .toList();
        Row counts = rows.select(broken.stream().map(functions::count_if).toArray(Column[]::new))
                .head();
        List<String> warnings = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            if (counts.getLong(i) > 0) {
                List<String> keys = rows
                        .filter(broken.get(i))
                        .select(Columns.label(plan.subject().rowLabel()))
                        .takeAsList(KEYS_SHOWN)
                        .stream()
                        .map(row -> row.getString(0))
                        .toList();
                (rules.get(i).failsRun() ? failures : warnings)
                        .add("The check '" + rules.get(i).name() + "' ("
                                + rules.get(i).expect() + ") fails for " + Figures.count(counts.getLong(i), "row")
                                + (counts.getLong(i) > keys.size() ? ", among them " : ": ")
                                + String.join("; ", keys) + ".");
            }
        }
        if (!failures.isEmpty()) {
            throw new SluiceException(String.join(" ", failures)
                    + " Nothing was committed. Mend the rows in the source, or set `onFail: warn`.");
        }
        return warnings;
    }

    private static Dataset<Row> withVerdicts(Dataset<Row> arrived, List<ChecksSpec.Rule> rules) {
        Dataset<Row> rows = arrived;
        for (int i = 0; i < rules.size(); i++) {
            ChecksSpec.Rule rule = rules.get(i);
            rows = Expressions.with(rows, VERDICT + i, rule.expect());
            if (!rows.schema().apply(VERDICT + i).dataType().equals(DataTypes.BooleanType)) {
                throw new InvalidSpecException(
                        rule.expect().at(),
                        "The rule '" + rule.name() + "' must be a condition, such as `amount >= 0`.");
            }
        }
        return rows;
    }
}
