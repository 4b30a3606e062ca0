package dev.sluice.load;

import dev.sluice.delta.Adoption;
import dev.sluice.delta.Commit;
import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeletionVectors;
import dev.sluice.delta.KernelCommit;
import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.delta.SparkCommit;
import dev.sluice.error.SluiceException;
import dev.sluice.load.Change.Addition;
import dev.sluice.plan.Plan;
import dev.sluice.plan.Target;
import dev.sluice.state.SavedState;
import dev.sluice.state.StateStore;
import dev.sluice.storage.Json;
import dev.sluice.type.DeltaType;
import io.delta.kernel.types.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** Turns a change into files, and commits them with the state: by adopting our own files where the table allows it. */
public record ChangeWriter(Plan plan, Holdings held) {
    private static final long ROWS_A_FILE = 1_000_000;

    /** Returns the new version. */
    public long write(Change change, boolean rewritesAll, SavedState state) {
        return write(change, FileEdits.of(held, change, rewritesAll), true, state);
    }

    long write(Change change, FileEdits edits, boolean changesRows, SavedState state) {
        Target target = held.target();
        Layout layout = held.next();
        if (changesRows && !edits.isEmpty() && layout.isAppendOnly() && target.snapshot() != null) {
            throw new SluiceException(
                    "The table is delta.appendOnly, and this run would change or remove rows. Turn that property off, or use the mode 'append'.");
        }
        Commit commit = new Commit(
                target.table(),
                target.snapshot(),
                layout,
                edits.removed(),
                DeletionVectors.write(target.table(), edits.trimmed()),
                changesRows,
                SavedState.application(state.pipeline()),
                state.sequence(),
                Json.write(state));
        if (!Adoption.allows(target.snapshot(), layout, changesRows && !edits.isEmpty())) {
            if (target.snapshot() == null) {
                // Delta's writer puts its files straight into the table's folder.
                new StateStore(target.table()).claim();
            }
            boolean feeds = layout.hasChangeDataFeed() && changesRows && !change.clears();
            Dataset<Row> rows = rowsToWrite(change, change.additions(), edits);
            return SparkCommit.commit(
                    commit,
                    (feeds ? withFeed(rows, change) : rows.drop(SparkCommit.CHANGE_TYPE)).drop(computedColumns()));
        }
        List<DataFile> added = new ArrayList<>();
        List<Addition> computed = new ArrayList<>();
        for (Addition addition : change.additions()) {
            Arrivals arrivals = addition.unaltered();
            if (arrivals != null && arrivals.areStagedAsIn(layout)) {
                added.addAll(arrivals.files());
            } else {
                computed.add(addition);
            }
        }
        if (!computed.isEmpty() || !edits.rewritten().isEmpty()) {
            added.addAll(RowWriter.write(rowsToWrite(change, computed, edits), layout, plan));
        }
        return KernelCommit.commit(commit, added);
    }

    /** In the table's columns and {@link SparkCommit#CHANGE_TYPE}, which is NULL for a row that only moves. */
    private Dataset<Row> rowsToWrite(Change change, List<Addition> additions, FileEdits edits) {
        Layout layout = held.next();
        Dataset<Row> survivors = held.rows(edits.rewritten())
                .filter(functions.not(change.replaced().plus(change.deleted()).contain()));
        Dataset<Row> rows = Stream.concat(
                        additions.stream().map(addition -> addition.rows().get()),
                        edits.rewritten().isEmpty() && !additions.isEmpty()
                                ? Stream.empty()
                                : Stream.of(typed(survivors, null)))
                .map(part -> Holdings.conform(part, layout, List.of(SparkCommit.CHANGE_TYPE)))
                .reduce(Dataset::union)
                .orElseThrow();
        for (String column : layout.partitionBy()) {
            rows = Schemas.typeOf(layout.schema().get(column).getDataType()).equals(Optional.of(DeltaType.STRING))
                    ? rows.withColumn(column, notEmpty(column))
                    : rows;
        }
        // A whole table comes in key ranges already. A few rows from many files would make as many tiny ones.
        long count = additions.stream().mapToLong(Addition::count).sum() + DataFile.liveRows(edits.rewritten());
        Dataset<Row> gathered = count <= ROWS_A_FILE ? rows.repartition(1) : rows;
        List<String> order = Stream.concat(
                        layout.partitionBy().stream(),
                        count <= ROWS_A_FILE ? plan.subject().key().names().stream() : Stream.empty())
                .toList();
        return order.isEmpty() ? gathered : gathered.sortWithinPartitions(Columns.all(order));
    }

    /** Delta reads an empty partition value back as NULL. */
    private Column notEmpty(String column) {
        Column message = functions.concat(
                functions.lit("The partition column '" + column + "' is empty text in the row with "),
                Columns.label(plan.subject().rowLabel()),
                functions.lit(
                        ", which Delta would turn into NULL. Use sink.clusterBy, or partition by an added column."));
        return functions
                .when(Columns.named(column).equalTo(""), functions.raise_error(message))
                .otherwise(Columns.named(column));
    }

    /** Each added row once for the table and once for the feed, and the old form of each row that goes. */
    private Dataset<Row> withFeed(Dataset<Row> rows, Change change) {
        Column type = functions.col(SparkCommit.CHANGE_TYPE);
        Column forTable = functions.lit(null).cast("string");
        Dataset<Row> both = rows.withColumn(
                SparkCommit.CHANGE_TYPE, functions.explode(functions.array_distinct(functions.array(forTable, type))));
        return both.unionByName(typed(held.rows(change.replaced()), "update_preimage"))
                .unionByName(typed(held.rows(change.deleted()), "delete"));
    }

    private static Dataset<Row> typed(Dataset<Row> stored, @Nullable String changeType) {
        return stored.drop(Columns.FILE, Columns.POSITION)
                .withColumn(SparkCommit.CHANGE_TYPE, functions.lit(changeType).cast("string"));
    }

    /** Generated and identity columns that the source does not have: Delta fills them in. */
    private String[] computedColumns() {
        Set<String> written = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        plan.subject().projection().fields().forEach(field -> written.add(field.name()));
        plan.pipeline().transform().add().keySet().forEach(name -> written.add(name.text()));
        return held.next().schema().fields().stream()
                .filter(Layout::isComputed)
                .map(StructField::getName)
                .filter(name -> !written.contains(name))
                .toArray(String[]::new);
    }
}
