package dev.sluice.load;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.SluiceException;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Projection;
import dev.sluice.report.Figures;
import dev.sluice.spec.ChecksSpec;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/** Holds the rows that were read against {@code checks.rules}. As in a SQL CHECK, NULL passes. */
public final class Rules {
    private static final int KEYS_SHOWN = 5;

    private Rules() {}

    /** Stops the run if a rule that must hold does not, and returns warnings for the others. */
    public static List<String> check(Arrivals arrivals, Plan plan) {
        List<ChecksSpec.Rule> rules = plan.pipeline().checks().rules();
        if (rules.isEmpty() || arrivals.count() == 0) {
            return List.of();
        }
        Dataset<Row> rows = arrivals.rows();
        List<Column> broken = new ArrayList<>();
        for (ChecksSpec.Rule rule : rules) {
            String name = Projection.RESERVED + "_rule" + broken.size();
            rows = Expressions.with(rows, name, rule.expect());
            if (!rows.schema().apply(name).dataType().equals(DataTypes.BooleanType)) {
                throw new InvalidSpecException(
                        rule.expect().at(),
                        "The rule '" + rule.name() + "' must be a condition, such as `amount >= 0`.");
            }
            broken.add(functions.not(Columns.named(name)));
        }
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
}
