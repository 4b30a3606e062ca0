package dev.sluice.load;

import dev.sluice.error.SluiceException;
import dev.sluice.plan.Projection;
import dev.sluice.plan.Subject;
import dev.sluice.source.Axis;
import dev.sluice.type.DeltaType;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.expressions.WindowSpec;
import org.apache.spark.sql.functions;

/** Settles rows of one read that share a key: the greater watermark wins. */
final class Duplicates {
    private static final String HASH = Projection.RESERVED + "_hash";
    private static final String RANK = Projection.RESERVED + "_rank";
    private static final String PLACE = Projection.RESERVED + "_place";
    private static final String VALUES = Projection.RESERVED + "_values";

    private Duplicates() {}

    static Arrivals settle(Arrivals arrivals, Subject subject, Spellings spellings) {
        if (arrivals.count() < 2) {
            return arrivals;
        }
        Column[] key = spellings.key(Columns::named);
        Dataset<Row> rows = arrivals.rows().withColumn(HASH, functions.xxhash64(key));
        // Only hashes are shuffled to find out that there are none, which is the rule.
        Dataset<Row> repeated = rows.groupBy(HASH).count().filter("count > 1").select(HASH);
        if (repeated.isEmpty()) {
            return arrivals;
        }
        WindowSpec newestFirst = Window.partitionBy(key).orderBy(stamp(subject).desc_nulls_last());
        Column values = functions.struct(Columns.all(arrivals.compared()));
        Dataset<Row> ranked = rows.join(repeated, HASH, "left_semi")
                .withColumn(RANK, functions.rank().over(newestFirst))
                .withColumn(PLACE, functions.row_number().over(newestFirst))
                .withColumn(VALUES, functions.first(values).over(newestFirst));
        List<Row> ties = ranked.filter(
                        functions.col(RANK).equalTo(1).and(functions.not(values.eqNullSafe(functions.col(VALUES)))))
                .select(Columns.label(subject.key().names()))
                .takeAsList(1);
        if (!ties.isEmpty()) {
            throw new SluiceException(
                    "Different rows share the key " + ties.get(0).getString(0)
                            + (subject.watermark() == null ? "" : " and the same watermark")
                            + ", so Sluice cannot tell which to keep. Name a unique sink.primaryKey, or mend the rows in the source.");
        }
        return arrivals.without(Positions.of(ranked.filter(functions.col(PLACE).gt(1))));
    }

    /** A staged row's watermark. */
    static Column stamp(Subject subject) {
        Column[] parts = subject.stampColumns().stream()
                .map(source -> subject.staged().find(source).orElseThrow())
                .map(column -> column.source().type().axis() == Axis.NUMBER
                                && column.field().type().equals(DeltaType.STRING)
                        ? Columns.named(column.name()).cast("decimal(38,10)")
                        : Columns.named(column.name()))
                .toArray(Column[]::new);
        return parts.length == 0 ? functions.lit(0) : functions.coalesce(parts);
    }
}
