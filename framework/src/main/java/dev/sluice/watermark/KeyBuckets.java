package dev.sluice.watermark;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.sluice.source.Axis;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.split.Span;
import dev.sluice.type.DeltaType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/**
 * Sorts keys into buckets, and sums each up in a way that the source and the sink can both compute. Only the keys of
 * buckets whose sums differ need be fetched to learn which rows were deleted.
 *
 * @param width for one integer key, the span of a bucket; 0 if buckets are by a hash of the key
 * @param value the source's SQL for the integer key, or for the hash
 */
public record KeyBuckets(long width, long count, String value, Sql sql) {
    private static final int KEYS_A_BUCKET = 1_024;
    private static final int MAX_BUCKETS = 1 << 15;
    private static final int MAX_SPARSENESS = 64;
    private static final int RANGES_A_QUERY = 200;

    /** Primes whose product fits 32 bits. The product of two remainders tells apart keys that have one sum. */
    private static final int FIRST_PRIME = 46_337;

    private static final int SECOND_PRIME = 46_327;

    /** Scatters small keys, whose remainders are the keys themselves. */
    private static final int SCATTER = 28_657;

    /** A bucket's keys, summed up. */
    public record Sums(long keys, long checksum) {}

    /** Empty if the two sides cannot compute the same for this key. {@code key} must arrive in the sink unchanged. */
    public static Optional<KeyBuckets> of(Session session, Selection rows, List<SourceColumn> key, long estimatedRows) {
        Sql sql = session.sql();
        // A power of two, so that it stays the same while the estimate wavers.
        long count = Math.min(MAX_BUCKETS, Long.highestOneBit(Math.max(1, estimatedRows / KEYS_A_BUCKET)));
        boolean hashable = key.stream()
                .map(column -> column.type().delta())
                .allMatch(type -> type.isInteger() || type.equals(DeltaType.STRING));
        Optional<KeyBuckets> byHash =
                hashable ? sql.keyHash(key).map(hash -> new KeyBuckets(0, count, hash, sql)) : Optional.empty();
        SourceColumn first = key.get(0);
        if (key.size() > 1
                || !first.type().delta().isInteger()
                || first.type().axis() != Axis.NUMBER
                || !first.type().literal().equals("{}")
                || first.nullable()) {
            return byHash;
        }
        double span = Span.of(session, rows, first)
                .map(found -> found.width().doubleValue())
                .orElse(0.0);
        if (byHash.isPresent() && span > (double) MAX_SPARSENESS * Math.max(KEYS_A_BUCKET, estimatedRows)) {
            return byHash;
        }
        return Optional.of(new KeyBuckets(
                Math.max(KEYS_A_BUCKET, Long.highestOneBit((long) (span / count / 2))), count, first.sql(), sql));
    }

    public Map<Long, Sums> inSource(Session session, Selection rows) {
        String bucket = width == 0 ? sql.mod("v", count) : "v - " + sql.mod("v", width);
        String first = sql.mod("v", FIRST_PRIME);
        String second = sql.mod("v", SECOND_PRIME);
        String check = "(" + sql.mod(first + " * " + SCATTER, FIRST_PRIME) + " + 1) * " + second + " + " + first;
        // The limit keeps a planner from computing a hash once for each use of it.
        String values =
                width == 0 ? sql.limit(rows.select(value + " AS v"), Long.MAX_VALUE) : rows.select(value + " AS v");
        Map<Long, Sums> sums = new TreeMap<>();
        session.forEach(
                "SELECT " + bucket + ", COUNT(*), " + sql.sum(check) + " FROM (" + values + ") k GROUP BY " + bucket,
                row -> sums.put(row.getLong(1), new Sums(row.getLong(2), row.getLong(3))));
        return sums;
    }

    /** Conditions that together select at least the keys of these buckets. */
    public List<String> conditions(List<Long> buckets) {
        if (width == 0) {
            return List.of(sql.mod(value, count) + " IN ("
                    + buckets.stream().map(String::valueOf).collect(joining(", ")) + ")");
        }
        // A remainder has the sign of its key, so a bucket reaches away from zero.
        BigInteger reach = BigInteger.valueOf(width - 1);
        List<String> ranges = buckets.stream()
                .map(BigInteger::valueOf)
                .map(bucket -> value + " BETWEEN " + (bucket.signum() > 0 ? bucket : bucket.subtract(reach)) + " AND "
                        + (bucket.signum() < 0 ? bucket : bucket.add(reach)))
                .toList();
        return Lists.partition(ranges, RANGES_A_QUERY).stream()
                .map(Selection::anyOf)
                .toList();
    }

    public Column bucketInSink(Column[] key) {
        Column v = valueInSink(key);
        return width == 0 ? v.mod(count) : v.minus(v.mod(width));
    }

    public Column checkInSink(Column[] key) {
        Column v = valueInSink(key);
        Column first = v.mod(FIRST_PRIME);
        return first.multiply(SCATTER)
                .mod(FIRST_PRIME)
                .plus(1)
                .multiply(v.mod(SECOND_PRIME))
                .plus(first);
    }

    private Column valueInSink(Column[] key) {
        if (width > 0) {
            return key[0].cast("long");
        }
        Column text = functions.concat_ws(
                "|", Arrays.stream(key).map(column -> column.cast("string")).toArray(Column[]::new));
        return functions
                .conv(functions.substring(functions.md5(text), 1, 7), 16, 10)
                .cast("long");
    }
}
