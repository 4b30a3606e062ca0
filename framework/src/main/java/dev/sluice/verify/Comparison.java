package dev.sluice.verify;

import static java.util.Objects.requireNonNull;

import dev.sluice.load.Columns;
import dev.sluice.load.Delivery;
import dev.sluice.load.Diff;
import dev.sluice.load.Diff.Verdict;
import dev.sluice.load.Positions;
import dev.sluice.plan.Subject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;

/**
 * How the rows of a whole read differ from the table's. Both sides are summed up in buckets first, and only the rows of
 * buckets that differ are matched one by one.
 *
 * @param suspects the delivery, narrowed down to the rows of those buckets
 * @param missing source rows that have no counterpart
 * @param extra the table's live rows that have none
 */
record Comparison(Delivery suspects, Dataset<Row> missing, Dataset<Row> different, Dataset<Row> extra) {
    private static final int BUCKETS = 1 << 14;

    /** Empty if the two sides are equal. */
    static Optional<Comparison> of(Delivery delivery, Column live) {
        Subject subject = delivery.plan().subject();
        List<String> compared = delivery.arrivals().compared();
        boolean byKey = subject.mode().matchesByKey()
                || (subject.key().isUnique() && !subject.mode().keepsRows());
        Dataset<Row> held = delivery.held().rows().filter(live);
        // In the table's types, which may be wider, so that equal values have equal hashes.
        Dataset<Row> arrived = delivery.arrivals().rows();
        Column hash = hash(held, compared);
        Column bucket = functions.pmod(
                byKey && delivery.spellings().same().isEmpty()
                        ? hash(held, subject.key().names())
                        : byKey ? functions.lit(0L) : hash,
                functions.lit(BUCKETS));
        Function<Integer, Column[]> signed = sign -> new Column[] {
            bucket.as("bucket"), hash.as("hash"), functions.lit(sign).as("sign")
        };
        List<Long> differing = held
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
        if (differing.isEmpty()) {
            return Optional.empty();
        }
        Column suspect = bucket.isInCollection(differing);
        Delivery suspects = delivery.without(Positions.of(arrived.filter(functions.not(suspect))));
        Diff diff =
                byKey ? Diff.byKey(suspects, live.and(suspect), Map.of()) : Diff.byValues(suspects, live.and(suspect));
        Dataset<Row> rows = suspects.arrivals().rows();
        return Optional.of(new Comparison(
                suspects,
                rows.filter(functions.not(diff.arrived(Verdict.SAME, Verdict.FILLED, Verdict.CHANGED)
                        .contain())),
                rows.filter(diff.arrived(Verdict.FILLED, Verdict.CHANGED).contain()),
                held.filter(suspect)
                        .filter(functions.not(diff.held(Verdict.SAME, Verdict.FILLED, Verdict.CHANGED)
                                .contain()))));
    }

    /** Spark's hash skips NULLs, so where they stand is hashed too. */
    private static Column hash(Dataset<Row> typed, List<String> names) {
        Map<String, DataType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(typed.schema().fields()).forEach(field -> types.put(field.name(), field.dataType()));
        return functions.xxhash64(names.stream()
                .flatMap(name -> {
                    DataType type = requireNonNull(types.get(name));
                    Column value = Columns.named(name).cast(type);
                    return Stream.of(type instanceof ArrayType ? functions.to_json(value) : value, value.isNull());
                })
                .toArray(Column[]::new));
    }
}
