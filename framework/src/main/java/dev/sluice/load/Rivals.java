package dev.sluice.load;

import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.extract.Extracted;
import dev.sluice.extract.Extractor;
import dev.sluice.extract.Read;
import dev.sluice.plan.CopiedColumn;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Projection;
import dev.sluice.plan.Subject;
import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Where keys may repeat and only some rows are read, keeps an older row from taking the place of a newer one. */
public final class Rivals {
    private static final String STAMP = Projection.RESERVED + "_newest";

    private Rivals() {}

    /** The rows read for which the source has another with the same key and a greater watermark. */
    public static Positions outranked(Delivery delivery, Extractor extractor) {
        Plan plan = delivery.plan();
        Selection contested = plan.reading().contested();
        if (contested == null || delivery.arrivals().count() == 0) {
            return Positions.none();
        }
        Extracted fetched = extractor.extract(keysAndStamps(plan, contested));
        Column stamp = Duplicates.stamp(plan.subject());
        Dataset<Row> rivals = new FileRows(
                        delivery.held().spark().get(),
                        plan.target().table(),
                        Layout.plain(Schemas.of(fetched.columns().fields())))
                .read(fetched.files())
                .withColumn(STAMP, stamp)
                .filter(functions.col(STAMP).isNotNull());
        Column own = Columns.of("arrived", STAMP);
        return Positions.of(delivery.arrivals()
                .rows()
                .withColumn(STAMP, stamp)
                .as("arrived")
                .join(
                        rivals.as("rival"),
                        delivery.spellings()
                                .match("arrived", "rival")
                                .and(own.isNull().or(own.lt(Columns.of("rival", STAMP)))),
                        "left_semi"));
    }

    /** Narrows by the key's first column only: not every database can compare several with a subquery. */
    private static Read keysAndStamps(Plan plan, Selection contested) {
        Subject subject = plan.subject();
        SourceColumn first = subject.key().sources().get(0);
        String shared = first.sql() + " IN (" + contested.select(first.sql()) + ")";
        Stream<CopiedColumn> stamps = subject.stampColumns().stream()
                .map(column -> subject.staged().find(column).orElseThrow());
        return Read.once(
                plan,
                new Projection(
                        Stream.concat(subject.key().columns().stream(), stamps)
                                .distinct()
                                .toList(),
                        subject.projection().asText()),
                plan.options().isBackfill() ? subject.rows() : subject.scope(),
                first.nullable() ? List.of(shared, first.sql() + " IS NULL") : List.of(shared));
    }
}
