package dev.sluice.load;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.plan.Projection;
import dev.sluice.spec.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.analysis.ExpressionWithUnresolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;

/** A spec's Spark SQL. It may compute from its own row, and nothing else: no Java, no files, no other tables. */
final class Expressions {
    private static final Pattern FORBIDDEN =
            Pattern.compile("(?i)(try_)?reflect|java_method|input_file_.*|(from|to|schema_of)_(xml|avro|protobuf)");

    /** {@code stable} names the added columns that are the same whenever they are computed. */
    record Added(Dataset<Row> rows, List<String> stable) {}

    private Expressions() {}

    static Added add(Dataset<Row> copied, Map<Name, Name> columns) {
        Dataset<Row> rows = copied;
        List<String> stable = new ArrayList<>();
        Set<String> unstable = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Map.Entry<Name, Name> column : columns.entrySet()) {
            String name = column.getKey().text();
            rows = with(rows, name, column.getValue());
            Expression added = (Expression)
                    ((Project) rows.queryExecution().analyzed()).projectList().last();
            if (added.dataType().existsRecursively(Expressions::isUnstorable)) {
                throw new InvalidSpecException(
                        column.getValue().at(),
                        "Delta cannot store the type of this expression, "
                                + added.dataType().simpleString() + ". Cast it, as in `cast(... AS string)`.");
            }
            boolean varies = !added.deterministic()
                    || added.containsPattern(TreePattern.CURRENT_LIKE())
                    || added.references().exists(input -> unstable.contains(input.name()));
            (varies ? unstable : stable).add(name);
        }
        return new Added(rows, stable);
    }

    /** The rows with one more column. */
    static Dataset<Row> with(Dataset<Row> rows, String name, Name sql) {
        try {
            if (rows.sparkSession()
                    .sessionState()
                    .sqlParser()
                    .parseExpression(sql.text())
                    .exists(Expressions::reachesOut)) {
                throw new InvalidSpecException(
                        sql.at(),
                        "An expression cannot call Java, read files or hold a subquery. Use Spark's built-in functions on the row's own columns.");
            }
            Dataset<Row> more =
                    rows.select(functions.col("*"), functions.expr(sql.text()).as(name));
            LogicalPlan plan = more.queryExecution().analyzed();
            if (plan.exists(step -> !(step instanceof Project
                    || step instanceof Filter
                    || step.children().isEmpty()))) {
                throw new InvalidSpecException(
                        sql.at(), "An expression must give one value for each row, from that row alone.");
            }
            return more;
        } catch (AnalysisException e) {
            throw new InvalidSpecException(
                    sql.at(),
                    e.getSimpleMessage()
                            .replaceAll("(?s) ?SQLSTATE.*", "")
                            .replaceAll(",? ?`" + Projection.RESERVED + "\\w*`", ""));
        }
    }

    private static boolean reachesOut(Expression part) {
        return part instanceof SubqueryExpression
                || part instanceof ExpressionWithUnresolvedIdentifier
                || (part instanceof UnresolvedFunction call
                        && FORBIDDEN.matcher(call.nameParts().last()).matches());
    }

    private static boolean isUnstorable(DataType type) {
        return type.typeName().matches("void|interval.*|time\\(.*");
    }
}
