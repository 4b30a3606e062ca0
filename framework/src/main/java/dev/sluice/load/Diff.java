package dev.sluice.load;

import static java.util.Objects.requireNonNull;

import dev.sluice.delta.DataFile;
import dev.sluice.error.SluiceException;
import dev.sluice.plan.CopiedColumn;
import dev.sluice.plan.Projection;
import dev.sluice.plan.Subject;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Which arrived rows have a counterpart in the table, and how the two compare. */
public final class Diff implements Serializable {
    private static final long serialVersionUID = 1;
    private static final String HELD = "held";
    private static final String ARRIVED = "arrived";
    private static final String OCCURRENCE = Projection.RESERVED + "_occurrence";
    private static final long BROADCAST_ROWS = 1_000_000;
    private static final long BROADCAST_BYTES = 32 << 20;

    /** From here on, it pays to compare watermarks first, and whole rows only where those are equal. */
    private static final long MANY_ROWS = 300_000;

    public enum Verdict {
        SAME,
        /** The same but for a column that the table has just gained. */
        FILLED,
        CHANGED,
        UNSURE;

        /** Stands for the verdict in a Spark job. It is never stored. */
        @SuppressWarnings("EnumOrdinal")
        private int code() {
            return ordinal();
        }
    }

    private final Positions[] held =
            Stream.of(Verdict.values()).map(verdict -> Positions.none()).toArray(Positions[]::new);
    private final Positions[] arrived =
            Stream.of(Verdict.values()).map(verdict -> Positions.none()).toArray(Positions[]::new);

    private Diff() {}

    public Positions held(Verdict... verdicts) {
        return Stream.of(verdicts).map(verdict -> held[verdict.code()]).reduce(Positions.none(), Positions::plus);
    }

    public Positions arrived(Verdict... verdicts) {
        return Stream.of(verdicts).map(verdict -> arrived[verdict.code()]).reduce(Positions.none(), Positions::plus);
    }

    /**
     * Matches rows by their key.
     *
     * @param candidate which of the table's rows may be matched
     * @param own the mode's columns that count in the comparison, with their values for an arrived row
     */
    public static Diff byKey(Delivery delivery, Column candidate, Map<String, Column> own) {
        Subject subject = delivery.plan().subject();
        CopiedColumn leading = subject.key().columns().get(0);
        List<DataFile> files = delivery.spellings().same().containsKey(leading.name())
                ? delivery.held().files()
                : delivery.filesWith(leading);
        if (files.isEmpty() || delivery.arrivals().count() == 0) {
            return new Diff();
        }
        Dataset<Row> held = delivery.held().rows(files).filter(candidate);
        Dataset<Row> arrived = delivery.arrivals().rows().withColumns(own);
        Column match = delivery.spellings().match(HELD, ARRIVED);
        Column verdict = verdict(
                delivery,
                arrived,
                Stream.concat(delivery.arrivals().compared().stream(), own.keySet().stream())
                        .toList());
        List<String> stamp = subject.stampNames();
        Diff diff;
        if (stamp.isEmpty()
                || DataFile.liveRows(files) < MANY_ROWS
                || !delivery.plan().evolution().gained().isEmpty()) {
            diff = join(held, broadcastIfSmall(arrived, delivery.arrivals()), match, verdict);
        } else {
            diff = join(
                    held,
                    broadcastIfSmall(arrived, delivery.arrivals()),
                    match,
                    functions.when(equal(arrived, stamp), Verdict.UNSURE.code()).otherwise(Verdict.CHANGED.code()));
            Positions unsure = diff.held(Verdict.UNSURE);
            if (!unsure.isEmpty()) {
                diff.add(join(
                        delivery.held().rows(unsure),
                        broadcastIfSmall(
                                arrived.filter(diff.arrived(Verdict.UNSURE).contain()), delivery.arrivals()),
                        match,
                        verdict));
            }
        }
        Verdict[] all = {Verdict.SAME, Verdict.FILLED, Verdict.CHANGED};
        if (diff.held(all).count() > diff.arrived(all).count()) {
            Row key = delivery.held()
                    .rows(diff.held(all))
                    .groupBy(Columns.label(subject.key().names()))
                    .count()
                    .orderBy(functions.desc("count"))
                    .head();
            throw new SluiceException("The table has several rows with the key " + key.getString(0)
                    + (delivery.plan().replacesRows()
                            ? ", which this mode would keep. Choose a new sink."
                            : ". Run with --full-refresh to replace its rows."));
        }
        return diff;
    }

    /** Matches rows by all their values, each row at most once. Nothing is ever CHANGED. */
    public static Diff byValues(Delivery delivery, Column candidate) {
        Subject subject = delivery.plan().subject();
        List<DataFile> files = subject.stampNames().size() == 1
                ? delivery.filesWith(subject.projection().columns().stream()
                        .filter(column -> subject.stampNames().contains(column.name()))
                        .findFirst()
                        .orElseThrow())
                : delivery.held().files();
        if (files.isEmpty() || delivery.arrivals().count() == 0) {
            return new Diff();
        }
        // Added columns follow from the others, and an edit of one must not make an old row a new one.
        List<String> compared = delivery.arrivals().copiedNames().toList();
        List<String> identity = compared.stream()
                .filter(name -> !delivery.plan().evolution().gained().contains(name))
                .toList();
        Dataset<Row> held = delivery.held().rows(files).filter(candidate);
        Dataset<Row> arrived = delivery.arrivals().rows();
        Column match = equal(arrived, identity);
        if (!subject.key().isUnique()) {
            Column occurrence = functions
                    .row_number()
                    .over(Window.partitionBy(functions.struct(Columns.all(identity)))
                            .orderBy(Columns.FILE, Columns.POSITION));
            held = held.as(HELD)
                    .join(broadcastIfSmall(arrived, delivery.arrivals()).as(ARRIVED), match, "left_semi")
                    .withColumn(OCCURRENCE, occurrence);
            arrived = arrived.withColumn(OCCURRENCE, occurrence);
            match = match.and(Columns.of(HELD, OCCURRENCE).equalTo(Columns.of(ARRIVED, OCCURRENCE)));
        }
        return join(held, broadcastIfSmall(arrived, delivery.arrivals()), match, verdict(delivery, arrived, compared));
    }

    static Dataset<Row> broadcastIfSmall(Dataset<Row> rows, Arrivals of) {
        boolean small = of.count() <= BROADCAST_ROWS && of.estimatedBytes() <= BROADCAST_BYTES;
        return small ? functions.broadcast(rows) : rows;
    }

    private static Column verdict(Delivery delivery, Dataset<Row> arrived, List<String> compared) {
        Map<Boolean, List<String>> byNewness = compared.stream()
                .collect(Collectors.partitioningBy(delivery.plan().evolution().gained()::contains));
        return functions
                .when(functions.not(equal(arrived, requireNonNull(byNewness.get(false)))), Verdict.CHANGED.code())
                .when(equal(arrived, requireNonNull(byNewness.get(true))), Verdict.SAME.code())
                .otherwise(Verdict.FILLED.code());
    }

    /** One comparison of two structs: a chain of a thousand would overflow Spark's stack. */
    private static Column equal(Dataset<Row> arrived, List<String> columns) {
        Function<String, Column> values = side -> functions.struct(columns.stream()
                .map(name -> signAware(
                                Columns.of(side, name),
                                arrived.schema().apply(name).dataType())
                        .as(name))
                .toArray(Column[]::new));
        return columns.isEmpty() ? functions.lit(true) : values.apply(HELD).eqNullSafe(values.apply(ARRIVED));
    }

    /** Spark takes 0.0 and -0.0 for equal. */
    private static Column signAware(Column value, DataType type) {
        boolean floating = type.equals(DataTypes.FloatType) || type.equals(DataTypes.DoubleType);
        return floating
                ? functions.struct(
                        value.as("value"),
                        functions.when(value.equalTo(0), value.cast("string")).as("zero"))
                : value;
    }

    private static Diff join(Dataset<Row> held, Dataset<Row> arrived, Column match, Column verdict) {
        return held.as(HELD)
                .join(arrived.as(ARRIVED), match)
                .select(
                        verdict,
                        Columns.of(HELD, Columns.FILE),
                        Columns.of(HELD, Columns.POSITION),
                        Columns.of(ARRIVED, Columns.FILE),
                        Columns.of(ARRIVED, Columns.POSITION))
                .queryExecution()
                .toRdd()
                .toJavaRDD()
                .aggregate(new Diff(), Diff::add, Diff::add);
    }

    private Diff add(InternalRow pair) {
        held[pair.getInt(0)].add(pair.getLong(1), pair.getLong(2));
        arrived[pair.getInt(0)].add(pair.getLong(3), pair.getLong(4));
        return this;
    }

    private Diff add(Diff other) {
        for (int verdict = 0; verdict < held.length; verdict++) {
            held[verdict] = held[verdict].plus(other.held[verdict]);
            arrived[verdict] = arrived[verdict].plus(other.arrived[verdict]);
        }
        return this;
    }
}
