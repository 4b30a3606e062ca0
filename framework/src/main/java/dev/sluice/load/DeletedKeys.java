package dev.sluice.load;

import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.extract.Extracted;
import dev.sluice.extract.Extractor;
import dev.sluice.extract.Read;
import dev.sluice.plan.Deletes;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Projection;
import dev.sluice.plan.Subject;
import dev.sluice.split.Splits;
import dev.sluice.watermark.KeyBuckets;
import dev.sluice.watermark.KeyBuckets.Sums;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** Finds the rows that the source no longer has, fetching keys only where its sums and the table's differ. */
public final class DeletedKeys {
    private DeletedKeys() {}

    /** Reads from the source now; what it returns no longer needs it. Null if nothing was deleted. */
    public static @Nullable UnaryOperator<Dataset<Row>> search(
            Delivery delivery, Deletes deletes, Column live, Extractor extractor) {
        Plan plan = delivery.plan();
        Subject subject = plan.subject();
        Column[] key = Columns.all(subject.key().names());
        KeyBuckets buckets = deletes.buckets();
        Column suspect = functions.lit(true);
        List<String> conditions = List.of(Splits.EVERY_ROW);
        if (buckets != null) {
            List<Long> differing = differing(delivery, buckets, deletes.sums(), live);
            if (differing.isEmpty()) {
                return null;
            }
            suspect = buckets.bucketInSink(key).isInCollection(differing);
            List<Long> toFetch =
                    differing.stream().filter(deletes.sums()::containsKey).toList();
            conditions = toFetch.isEmpty() ? List.of() : buckets.conditions(toFetch);
        }
        Projection columns =
                new Projection(subject.key().columns(), subject.projection().asText());
        Extracted keys = extractor.extract(Read.once(plan, columns, subject.rows(), conditions));
        Dataset<Row> present = new FileRows(
                        delivery.held().spark().get(),
                        plan.target().table(),
                        Layout.plain(Schemas.of(columns.fields())))
                .read(keys.files());
        Column searched = suspect;
        return rows -> delivery.notArrived(delivery.lacking(rows.filter(searched), present));
    }

    /** The buckets in which the table, once it has the rows just read, will not have the source's keys. */
    private static List<Long> differing(Delivery delivery, KeyBuckets buckets, Map<Long, Sums> inSource, Column live) {
        Column[] key = Columns.all(delivery.plan().subject().key().names());
        return delivery
                .notArrived(delivery.held().rows().filter(live))
                .select(key)
                .union(delivery.arrivals().rows().select(key))
                .groupBy(buckets.bucketInSink(key))
                .agg(functions.count("*"), functions.sum(buckets.checkInSink(key)))
                .collectAsList()
                .stream()
                .filter(bucket ->
                        !new Sums(bucket.getLong(1), bucket.getLong(2)).equals(inSource.get(bucket.getLong(0))))
                .map(bucket -> bucket.getLong(0))
                .sorted()
                .toList();
    }
}
