package dev.sluice.parquet;

import dev.sluice.delta.DataFile;
import dev.sluice.storage.Storage;
import dev.sluice.type.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.jspecify.annotations.Nullable;

/** Writes batches into files of moderate size. Closing it without {@link #finish} deletes all that it wrote. */
public final class DataFileWriter implements AutoCloseable {
    private static final long FILE_BYTES = 96 << 20;

    private final FileTarget target;
    private final List<DataFile> finished = new ArrayList<>();
    private final List<Path> unclaimed = new ArrayList<>();
    private Map<String, @Nullable String> partition = Map.of();
    private @Nullable ParquetFile open;

    public DataFileWriter(FileTarget target) {
        this.target = target;
    }

    /** The batches that follow belong to this partition of the table. */
    public void beginPartition(Map<String, @Nullable String> values) {
        Storage.io(this::endFile);
        partition = values;
    }

    public void write(Batch batch) {
        Storage.io(() -> {
            if (open == null) {
                // A new name for each attempt, so that a task that is run again cannot spoil another's file.
                unclaimed.add(
                        new Path(target.table(), target.folder() + "/part-" + UUID.randomUUID() + ".snappy.parquet"));
                open = new ParquetFile(
                        unclaimed.get(unclaimed.size() - 1), target.storage().hadoop(), target.fields());
            }
            open.write(batch);
            if (open.bytesWritten() > FILE_BYTES) {
                endFile();
            }
        });
    }

    public List<DataFile> finish() {
        Storage.io(this::endFile);
        unclaimed.clear();
        return finished;
    }

    private void endFile() throws IOException {
        if (open != null) {
            List<BlockMetaData> rowGroups = open.finish();
            open = null;
            Path path = unclaimed.get(unclaimed.size() - 1);
            FileStatus status = target.storage().fileSystem(path).getFileStatus(path);
            finished.add(new DataFile(
                    target.folder() + "/" + path.getName(),
                    status.getLen(),
                    status.getModificationTime(),
                    partition,
                    DeltaStatistics.of(target.fields(), target.key(), rowGroups),
                    null));
        }
    }

    @Override
    public void close() {
        Storage.io(() -> {
            if (open != null) {
                open.abort();
            }
            for (Path path : unclaimed) {
                target.storage().fileSystem(path).delete(path, false);
            }
        });
    }
}
