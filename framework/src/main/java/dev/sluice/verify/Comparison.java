package dev.sluice.verify;

import dev.sluice.load.Delivery;
import dev.sluice.load.Diff;
import dev.sluice.load.Diff.Verdict;
import dev.sluice.load.Positions;
import dev.sluice.plan.Projection;
import dev.sluice.plan.Subject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;

/**
 * How the rows of a whole read differ from the table's live rows. Both sides are summed up in buckets first, and only
 * the rows of buckets that differ are matched one by one.
 *
 * @param missing source rows that have no counterpart
 * @param different source rows whose counterpart has other values
 * @param outdated those counterparts
 * @param repeated the table's second rows for one source row
 * @param gone the table's rows that stand for no source row
 */
record Comparison(Positions missing, Positions different, Positions outdated, Positions repeated, Positions gone) {
    private static final int BUCKETS = 1 << 14;
    private static final String HASH = Projection.RESERVED + "_hash";
    private static final String OCCURRENCE = Projection.RESERVED + "_occurrence";

    /** Empty if the two sides are equal. */
    static Optional<Comparison> of(Delivery delivery, Column live) {
        Subject subject = delivery.plan().subject();
        Dataset<Row> held = delivery.held().rows().filter(live);
        Dataset<Row> arrived = delivery.arrivals().rows();
        Hashes hashes = new Hashes(held);
        Column values = hashes.of(delivery.arrivals().compared());
        Column bucket = functions.pmod(
                subject.key().names().isEmpty()
                        ? values
                        : hashes.of(subject.key().names()),
                functions.lit(BUCKETS));
        List<Long> differing = differingBuckets(held, arrived, bucket, values);
        if (differing.isEmpty()) {
            return Optional.empty();
        }
        Column suspect = bucket.isInCollection(differing);
        Positions oddArrived = unmatched(arrived.filter(suspect), held.filter(suspect), values);
        Positions oddHeld = unmatched(held.filter(suspect), arrived.filter(suspect), values);

        List<String> identity = identity(subject);
        if (oddHeld.isEmpty() || identity.isEmpty()) {
            return Optional.of(
                    new Comparison(oddArrived, Positions.none(), Positions.none(), Positions.none(), oddHeld));
        }
        Column id = hashes.of(identity);
        Dataset<Row> heldRows = delivery.held().rows(oddHeld);
        Dataset<Row> arrivedRows = arrived.filter(oddArrived.contain());
        Positions different;
        Positions outdated;
        if (subject.mode().matchesByKey()) {
            // As a run matches them: the source may take two spellings for one key.
            Diff diff = Diff.byKey(only(delivery, oddArrived), oddHeld.contain(), Map.of());
            different = diff.arrived(Verdict.SAME, Verdict.FILLED, Verdict.CHANGED);
            outdated = diff.held(Verdict.SAME, Verdict.FILLED, Verdict.CHANGED);
        } else {
            different = sharing(id, arrivedRows, heldRows);
            outdated = sharing(id, heldRows, arrivedRows);
        }
        Dataset<Row> unpaired = except(heldRows, outdated);
        // An update that left the watermark alone is appended beside the row's older form.
        boolean keepsVersions = subject.mode().keepsRows() && !subject.mode().matchesByKey();
        Positions repeated = sharing(keepsVersions ? values : id, unpaired, arrived.filter(suspect));
        return Optional.of(new Comparison(
                Positions.of(except(arrivedRows, different)),
                different,
                outdated,
                repeated,
                Positions.of(except(unpaired, repeated))));
    }

    /** The delivery with just these of its rows. */
    static Delivery only(Delivery delivery, Positions rows) {
        return delivery.without(Positions.of(except(delivery.arrivals().rows(), rows)));
    }

    /** The columns by which a row of the table is known to stand for a row of the source; none if there is no telling. */
    static List<String> identity(Subject subject) {
        List<String> key = subject.key().names();
        if (subject.mode().matchesByKey()
                || (subject.key().isUnique() && !subject.mode().keepsRows())) {
            return key;
        }
        boolean stamped = subject.watermark() != null
                && subject.stampNames().size() == subject.stampColumns().size();
        return subject.key().isUnique() && stamped
                ? Stream.concat(key.stream(), subject.stampNames().stream()).toList()
                : List.of();
    }

    private static List<Long> differingBuckets(Dataset<Row> held, Dataset<Row> arrived, Column bucket, Column values) {
        Function<Integer, Column[]> signed = sign -> new Column[] {
            bucket.as("bucket"), values.as("hash"), functions.lit(sign).as("sign")
        };
        return held
                .select(signed.apply(1))
                .union(arrived.select(signed.apply(-1)))
                .groupBy("bucket")
                .agg(functions
                        .expr("sum(sign) <> 0 OR bit_xor(hash) <> 0 OR sum(sign * shiftright(hash, 24)) <> 0")
                        .as("differs"))
                .filter("differs")
                .collectAsList()
                .stream()
                .map(row -> row.getLong(0))
                .toList();
    }

    /** The rows that are left when each of the others has taken one with its values. */
    private static Positions unmatched(Dataset<Row> rows, Dataset<Row> others, Column values) {
        UnaryOperator<Dataset<Row>> numbered = side -> side.withColumn(HASH, values)
                .withColumn(
                        OCCURRENCE,
                        functions.row_number().over(Window.partitionBy(HASH).orderBy(HASH)));
        return Positions.of(
                numbered.apply(rows).join(numbered.apply(others), new String[] {HASH, OCCURRENCE}, "left_anti"));
    }

    /** The rows whose hash is also that of one of the others. */
    static Positions sharing(Column hash, Dataset<Row> rows, Dataset<Row> others) {
        return Positions.of(rows.withColumn(HASH, hash).join(others.select(hash.as(HASH)), HASH, "left_semi"));
    }

    private static Dataset<Row> except(Dataset<Row> rows, Positions left) {
        return rows.filter(functions.not(left.contain()));
    }
}
