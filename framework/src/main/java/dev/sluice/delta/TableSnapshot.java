package dev.sluice.delta;

import com.google.common.base.Suppliers;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One version of a table. */
public final class TableSnapshot {
    private final DeltaTable table;
    private final Snapshot kernel;
    private final Supplier<List<DataFile>> files = Suppliers.memoize(this::listFiles);

    TableSnapshot(DeltaTable table, Snapshot kernel) {
        this.table = table;
        this.kernel = kernel;
    }

    Snapshot kernel() {
        return kernel;
    }

    public long version() {
        return kernel.getVersion();
    }

    /** Changes if the table is deleted and made again. */
    public String id() {
        return kernel.getMetadata().getId();
    }

    public Layout layout() {
        List<String> clusterBy = kernel.getClusteringColumnInfos().orElse(List.of()).stream()
                .map(column -> String.join(".", column.getLogicalColumn().getNames()))
                .toList();
        return new Layout(kernel.getSchema(), kernel.getPartitionColumnNames(), clusterBy, kernel.getTableProperties());
    }

    /** The number that an application last committed with; it survives checkpoints, VACUUM and RESTORE. */
    public Optional<Long> transactionVersion(String application) {
        return kernel.getLatestTransactionVersion(table.engine(), application);
    }

    public List<DataFile> files() {
        return files.get();
    }

    private List<DataFile> listFiles() {
        CloseableIterator<FilteredColumnarBatch> batches =
                kernel.getScanBuilder().build().getScanFiles(table.engine(), true);
        return Utils.intoRows(batches).map(TableSnapshot::toFile).toInMemoryList();
    }

    private static DataFile toFile(Row scanned) {
        AddFile add = new AddFile(scanned.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
        return new DataFile(
                add.getPath(),
                add.getSize(),
                add.getModificationTime(),
                VectorUtils.<String, @Nullable String>toJavaMap(add.getPartitionValues()),
                add.getStatsJson().orElse(null),
                add.getDeletionVector().map(DeletionVectors::fromKernel).orElse(null));
    }
}
