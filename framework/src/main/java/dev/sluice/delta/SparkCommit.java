package dev.sluice.delta;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.sluice.delta.DataFile.DeletionVector;
import dev.sluice.error.SluiceException;
import dev.sluice.storage.Json;
import io.delta.exceptions.DeltaConcurrentModificationException;
import io.delta.kernel.types.StructField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.delta.DeltaConfigs;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.DeletionVectorDescriptor;
import org.apache.spark.sql.delta.actions.DomainMetadata;
import org.apache.spark.sql.delta.actions.FileAction;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.delta.actions.SetTransaction;
import scala.Option;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Writes and commits through delta-spark, for the tables that {@link Adoption} turns away. Delta's writer then keeps
 * constraints, generated columns, column mapping and the change data feed.
 */
public final class SparkCommit {
    /** Rows with a value in this column go to the change data feed, and not to the table. */
    public static final String CHANGE_TYPE = "_change_type";

    private SparkCommit() {}

    /** Returns the new version. */
    public static long commit(Commit commit, Dataset<Row> rows) {
        TableSnapshot base = commit.base();
        DeltaLog log = DeltaLog.forTable(rows.sparkSession(), commit.table().root());
        Snapshot latest = log.update(false, Option.empty(), Option.empty());
        if (latest.version() != (base == null ? -1 : base.version())) {
            throw new LostRaceException(
                    commit.table(), new IllegalStateException("Now at version " + latest.version()));
        }
        OptimisticTransaction transaction = log.startTransaction(Option.empty(), Option.apply(latest));
        // Declares both as read, so that any other run, or any other change of rows, is a conflict.
        transaction.txnVersion(commit.application());
        transaction.readWholeTable();

        List<Action> actions = new ArrayList<>();
        actions.add(
                new SetTransaction(commit.application(), commit.sequence(), Option.apply(System.currentTimeMillis())));
        if (base == null || !base.layout().equals(commit.layout())) {
            lay(transaction, commit, actions);
        }
        if (!commit.removed().isEmpty() || !commit.trimmed().isEmpty()) {
            requireIdentitiesToStay(commit, rows);
            takeAway(transaction, commit, actions);
        }
        for (FileAction written : CollectionConverters.asJava(transaction.writeFiles(rows))) {
            actions.add(
                    written instanceof AddFile add && !commit.changesRows() ? with(add, false, add.stats()) : written);
        }
        Option<Object> yes = Option.apply(true);
        DeltaOperations.Write operation = new DeltaOperations.Write(
                commit.removed().isEmpty() && commit.trimmed().isEmpty() ? SaveMode.Append : SaveMode.Overwrite,
                Option.empty(),
                Option.empty(),
                Option.apply(commit.markedNote()),
                Option.empty(),
                yes,
                yes,
                Option.empty(),
                Option.empty());
        try {
            return transaction.commit(CollectionConverters.asScala(actions).toList(), operation);
        } catch (DeltaConcurrentModificationException e) {
            throw new LostRaceException(commit.table(), e);
        }
    }

    private static void lay(OptimisticTransaction transaction, Commit commit, List<Action> actions) {
        Layout layout = commit.layout();
        Map<String, String> before =
                commit.base() == null ? Map.of() : commit.base().layout().properties();
        Map<String, String> changed = new HashMap<>(layout.properties());
        changed.entrySet().removeAll(before.entrySet());
        if (!layout.clusterBy().isEmpty()) {
            changed.put("delta.feature.clustering", "supported");
        }
        Map<String, String> properties = new HashMap<>(before);
        properties.putAll(CollectionConverters.asJava(DeltaConfigs.validateConfigurations(toScala(changed))));
        Metadata old = transaction.metadata();
        Metadata metadata = old.copy(
                old.id(),
                old.name(),
                old.description(),
                old.format(),
                layout.schema().toJson(),
                CollectionConverters.asScala(layout.partitionBy()).toList(),
                toScala(properties),
                old.createdTime());
        if (commit.base() == null) {
            transaction.updateMetadataForNewTable(metadata);
        } else if (commit.removed().size() == commit.base().files().size()) {
            transaction.updateMetadataForTableOverwrite(metadata);
        } else {
            transaction.updateMetadata(metadata, false);
        }
        if (!layout.clusterBy().isEmpty()) {
            Layout mapped =
                    new Layout(Schemas.fromSpark(transaction.metadata().schema()), List.of(), List.of(), properties);
            List<List<String>> columns = layout.clusterBy().stream()
                    .map(column -> List.of(mapped.physicalName(column)))
                    .toList();
            actions.add(
                    new DomainMetadata("delta.clustering", Json.write(Map.of("clusteringColumns", columns)), false));
        }
    }

    /** Delta draws an identity column's value for every row written without one, so a row written again would get another. */
    private static void requireIdentitiesToStay(Commit commit, Dataset<Row> rows) {
        for (StructField field : commit.layout().schema().fields()) {
            if (field.getMetadata().contains("delta.identity.start")
                    && !List.of(rows.columns()).contains(field.getName())) {
                throw new SluiceException(
                        "The table's identity column '" + field.getName()
                                + "' would get new values in the rows that this run writes again. Use the mode 'append', or choose a sink without that column.");
            }
        }
    }

    private static void takeAway(OptimisticTransaction transaction, Commit commit, List<Action> actions) {
        // Delta's own entries, which may carry row ids and tags that must be kept. They come without statistics.
        Map<String, AddFile> files = CollectionConverters.asJava(transaction.filterFiles()).stream()
                .collect(toMap(AddFile::path, file -> file));
        for (DataFile file : commit.removed()) {
            actions.add(requireNonNull(files.get(file.path()))
                    .removeWithTimestamp(System.currentTimeMillis(), commit.changesRows()));
        }
        for (DataFile file : commit.trimmed().values()) {
            DeletionVector rows = requireNonNull(file.deleted());
            DeletionVectorDescriptor vector = new DeletionVectorDescriptor(
                    rows.storageType(),
                    rows.location(),
                    Option.apply(rows.offset()),
                    rows.bytes(),
                    rows.rows(),
                    Option.empty());
            Tuple2<AddFile, ? extends Action> swap = with(
                            requireNonNull(files.get(file.path())), true, requireNonNull(file.stats()))
                    .removeRows(vector, true, true);
            actions.add(swap._1());
            actions.add(swap._2());
        }
    }

    private static AddFile with(AddFile add, boolean dataChange, String stats) {
        return add.copy(
                add.path(),
                add.partitionValues(),
                add.size(),
                add.modificationTime(),
                dataChange,
                stats,
                add.tags(),
                add.deletionVector(),
                add.baseRowId(),
                add.defaultRowCommitVersion(),
                add.clusteringProvider(),
                add.copy$default$12(),
                add.copy$default$13());
    }

    private static scala.collection.immutable.Map<String, String> toScala(Map<String, String> map) {
        return scala.collection.immutable.Map.from(CollectionConverters.asScala(map));
    }
}
