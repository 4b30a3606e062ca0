package dev.sluice.delta;

import dev.sluice.storage.Storage;
import io.delta.kernel.Operation;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.commit.CommitFailedException;
import io.delta.kernel.data.Row;
import io.delta.kernel.exceptions.MaxCommitRetryLimitReachedException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.TransactionImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Format;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.actions.SetTransaction;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.commit.DefaultFileSystemManagedTableOnlyCommitter;
import io.delta.kernel.internal.data.GenericRow;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Commits Sluice's own files through Delta Kernel, without Spark SQL. Kernel's builders offer no removal of files, no
 * new schema without column mapping, and no transaction id on a new table, so this builds the transaction itself.
 */
public final class KernelCommit {
    static final String COLUMN_ID = "delta.columnMapping.id";
    static final String MAX_COLUMN_ID = "delta.columnMapping.maxColumnId";

    private KernelCommit() {}

    /** Returns the new version. */
    public static long commit(Commit commit, List<DataFile> added) {
        List<Row> actions = new ArrayList<>();
        Stream.concat(commit.removed().stream(), commit.trimmed().keySet().stream())
                .map(file -> new AddFile(row(file, true)).toRemoveFileRow(commit.changesRows(), Optional.empty()))
                .forEach(remove -> actions.add(SingleAction.createRemoveFileSingleAction(remove)));
        Stream.concat(added.stream(), commit.trimmed().values().stream())
                .forEach(file -> actions.add(SingleAction.createAddFileSingleAction(row(file, commit.changesRows()))));
        TransactionCommitResult result;
        try {
            result = transaction(commit)
                    .commit(
                            commit.table().engine(),
                            CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())));
        } catch (MaxCommitRetryLimitReachedException e) {
            if (e.getCause() instanceof CommitFailedException failure && failure.isConflict()) {
                throw new LostRaceException(commit.table(), e);
            }
            throw e;
        }
        for (PostCommitHook hook : result.getPostCommitHooks()) {
            if (hook.getType() == PostCommitHook.PostCommitHookType.CHECKPOINT) {
                Storage.io(() -> hook.threadSafeInvoke(commit.table().engine()));
            }
        }
        return result.getVersion();
    }

    private static TransactionImpl transaction(Commit commit) {
        Optional<TableSnapshot> base = Optional.ofNullable(commit.base());
        Layout layout = commit.layout();
        boolean relaid = !base.map(TableSnapshot::layout).equals(Optional.of(layout));
        Metadata metadata =
                metadata(layout, base.map(snapshot -> snapshot.kernel().getMetadata()));
        Protocol current = base.map(snapshot -> snapshot.kernel().getProtocol()).orElse(new Protocol(1, 2));
        List<TableFeature> clustering =
                layout.clusterBy().isEmpty() ? List.of() : List.of(TableFeatures.CLUSTERING_W_FEATURE);
        Optional<Protocol> upgraded = relaid
                ? TableFeatures.autoUpgradeProtocolBasedOnMetadata(metadata, clustering, current)
                        .map(upgrade -> upgrade._1)
                : Optional.empty();
        return new TransactionImpl(
                base.isEmpty(),
                new Path(commit.table().root().toString()),
                base.map(snapshot -> (SnapshotImpl) snapshot.kernel()),
                commit.markedNote(),
                base.isEmpty()
                        ? Operation.CREATE_TABLE
                        : commit.changesRows() ? Operation.WRITE : Operation.MANUAL_UPDATE,
                base.isEmpty() ? upgraded.or(() -> Optional.of(current)) : upgraded,
                relaid ? Optional.of(metadata) : Optional.empty(),
                DefaultFileSystemManagedTableOnlyCommitter.INSTANCE,
                Optional.of(new SetTransaction(
                        commit.application(), commit.sequence(), Optional.of(System.currentTimeMillis()))),
                relaid && !clustering.isEmpty()
                        ? Optional.of(
                                layout.clusterBy().stream().map(Column::new).toList())
                        : Optional.empty(),
                // No retry: what was worked out for one version is not true of the next.
                Optional.of(0),
                0,
                System::currentTimeMillis);
    }

    private static Metadata metadata(Layout layout, Optional<Metadata> before) {
        Map<String, String> editable = new HashMap<>(layout.properties());
        editable.remove(MAX_COLUMN_ID);
        TableConfig.validateAndNormalizeDeltaProperties(editable);
        StructType schema = layout.schema();
        Metadata metadata = new Metadata(
                before.map(Metadata::getId).orElseGet(() -> UUID.randomUUID().toString()),
                before.flatMap(Metadata::getName),
                before.flatMap(Metadata::getDescription),
                new Format(),
                schema.toJson(),
                schema,
                VectorUtils.buildArrayValue(layout.partitionBy(), StringType.STRING),
                before.flatMap(Metadata::getCreatedTime).or(() -> Optional.of(System.currentTimeMillis())),
                VectorUtils.stringStringMapValue(layout.properties()));
        // As if the table were not new: then a column's physical name is its own, which is what our files use.
        return ColumnMapping.updateColumnMappingMetadataIfNeeded(metadata, false)
                .orElse(metadata);
    }

    private static Row row(DataFile file, boolean dataChange) {
        StructType schema = AddFile.FULL_SCHEMA;
        Map<Integer, Object> fields = new HashMap<>();
        fields.put(schema.indexOf("path"), file.path());
        fields.put(schema.indexOf("partitionValues"), VectorUtils.stringStringMapValue(file.partition()));
        fields.put(schema.indexOf("size"), file.size());
        fields.put(schema.indexOf("modificationTime"), file.modified());
        fields.put(schema.indexOf("dataChange"), dataChange);
        Optional.ofNullable(file.stats()).ifPresent(stats -> fields.put(schema.indexOf("stats"), stats));
        Optional.ofNullable(file.deleted())
                .ifPresent(rows -> fields.put(
                        schema.indexOf("deletionVector"),
                        DeletionVectors.toKernel(rows).toRow()));
        return new GenericRow(schema, fields);
    }
}
