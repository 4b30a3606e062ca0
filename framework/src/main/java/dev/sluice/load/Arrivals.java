package dev.sluice.load;

import com.google.common.base.Suppliers;
import dev.sluice.delta.DataFile;
import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.extract.Extracted;
import dev.sluice.plan.Plan;
import dev.sluice.spec.Name;
import dev.sluice.type.Field;
import io.delta.kernel.types.StructType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** The rows that a run has read, with the spec's added columns. Spark SQL starts only if they are asked for as rows. */
public final class Arrivals {
    private final Plan plan;
    private final Extracted staged;
    private final Supplier<Expressions.Added> added;
    private final Positions dropped;

    public Arrivals(Supplier<SparkSession> spark, Plan plan, Extracted staged) {
        this(
                plan,
                staged,
                Suppliers.memoize(() -> {
                    Layout layout = Layout.plain(Schemas.of(staged.columns().fields()));
                    return Expressions.add(
                            new FileRows(spark.get(), plan.target().table(), layout).read(staged.files()),
                            plan.pipeline().transform().add());
                }),
                Positions.none());
    }

    private Arrivals(Plan plan, Extracted staged, Supplier<Expressions.Added> added, Positions dropped) {
        this.plan = plan;
        this.staged = staged;
        this.added = added;
        this.dropped = dropped;
    }

    public Arrivals without(Positions rows) {
        return new Arrivals(plan, staged, added, dropped.plus(rows));
    }

    public long count() {
        return staged.rows() - dropped.count();
    }

    public Dataset<Row> rows() {
        return added.get().rows().filter(functions.not(dropped.contain()));
    }

    /** Compressed, as in the staged files. */
    long estimatedBytes() {
        return (long)
                (files().stream().mapToLong(DataFile::size).sum() * (count() / (double) Math.max(1, staged.rows())));
    }

    List<DataFile> files() {
        return staged.files();
    }

    /** The columns that go into the table. */
    StructType schema() {
        List<String> names = Stream.concat(
                        copiedNames(),
                        plan.pipeline().transform().add().keySet().stream().map(Name::text))
                .toList();
        return addsColumns()
                ? Schemas.fromSpark(rows().select(Columns.all(names)).schema())
                : Schemas.of(plan.subject().projection().fields());
    }

    /** The columns whose values say whether a row has changed. One that is new at each run, like a load time, does not. */
    public List<String> compared() {
        return Stream.concat(copiedNames(), addsColumns() ? added.get().stable().stream() : Stream.empty())
                .toList();
    }

    /** Whether the staged files hold just these rows, in just the table's columns. */
    boolean areStagedAsIn(Layout layout) {
        return dropped.isEmpty()
                && !addsColumns()
                && layout.partitionBy().isEmpty()
                && staged.columns().fields().stream()
                        .allMatch(field -> layout.schema().indexOf(field.name()) >= 0
                                && Schemas.typeOf(layout.schema()
                                                .get(field.name())
                                                .getDataType())
                                        .equals(Optional.of(field.type())));
    }

    private boolean addsColumns() {
        return !plan.pipeline().transform().add().isEmpty();
    }

    Stream<String> copiedNames() {
        return plan.subject().projection().fields().stream().map(Field::name);
    }
}
