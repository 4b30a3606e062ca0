package dev.sluice.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.storage.Json;
import dev.sluice.storage.Storage;
import dev.sluice.type.Field;
import io.delta.kernel.Table;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.internal.logstore.LogStoreProvider;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.FileStatus;
import io.delta.storage.CloseableIterator;
import io.delta.storage.LogStore;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The place of a sink, which may not hold a table yet. Needs no Spark. */
public final class DeltaTable {
    private final Storage storage;
    private final Path root;
    private final Engine engine;

    public DeltaTable(Storage storage, String location) {
        this.storage = storage;
        Path path = new Path(location);
        this.root = storage.fileSystem(path).makeQualified(path);
        this.engine = DefaultEngine.create(storage.hadoop());
    }

    public Storage storage() {
        return storage;
    }

    public Path root() {
        return root;
    }

    public FileSystem files() {
        return storage.fileSystem(root);
    }

    Engine engine() {
        return engine;
    }

    public boolean isLocal() {
        return "file".equals(root.toUri().getScheme());
    }

    public boolean hasLog() {
        return Storage.get(() -> files().exists(new Path(root, "_delta_log")));
    }

    public TableSnapshot snapshotAt(long version) {
        return new TableSnapshot(this, Table.forPath(engine, root.toString()).getSnapshotAsOfVersion(engine, version));
    }

    /** Hands each value of a column that is not NULL to {@code reader}, as a vector and a row of it. */
    public void readColumn(List<DataFile> files, Field column, ObjIntConsumer<ColumnVector> reader) {
        Iterator<FileStatus> statuses = files.stream()
                .map(file -> FileStatus.of(file.in(root).toString(), file.size(), file.modified()))
                .iterator();
        Storage.io(() -> {
            try (var batches = engine.getParquetHandler()
                    .readParquetFiles(
                            Utils.toCloseableIterator(statuses), Schemas.of(List.of(column)), Optional.empty())) {
                batches.forEachRemaining(batch -> {
                    ColumnVector values = batch.getData().getColumnVector(0);
                    IntStream.range(0, values.getSize())
                            .filter(row -> !values.isNullAt(row))
                            .forEach(row -> reader.accept(values, row));
                });
            }
        });
    }

    public Optional<TableSnapshot> snapshot() {
        if (!hasLog()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new TableSnapshot(
                    this, Table.forPath(engine, root.toString()).getLatestSnapshot(engine)));
        } catch (TableNotFoundException e) {
            return Optional.empty();
        }
    }

    /** What the writer of a version said about it; empty if that file of the log has expired. */
    public Optional<JsonNode> commitInfo(long version) {
        Path commit = new Path(root, String.format(Locale.ROOT, "_delta_log/%020d.json", version));
        try (CloseableIterator<String> actions = logStore().read(commit, storage.hadoop())) {
            while (actions.hasNext()) {
                JsonNode info = Json.tree(actions.next()).path("commitInfo");
                if (info.isObject()) {
                    return Optional.of(info);
                }
            }
            return Optional.of(JsonNodeFactory.instance.objectNode());
        } catch (FileNotFoundException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces a small file in one step. */
    public void replace(Path file, List<String> lines) {
        Storage.io(() -> {
            files().mkdirs(file.getParent());
            logStore().write(file, lines.iterator(), true, storage.hadoop());
        });
    }

    /** The lines of a small file; none if it does not exist. */
    public List<String> lines(Path file) {
        try (InputStream in = files().open(file)) {
            return new String(in.readAllBytes(), UTF_8).lines().toList();
        } catch (FileNotFoundException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The objects in a small file of Sluice's own, one a line. None is vital, so one that a crash damaged is left out. */
    public List<JsonNode> jsonLines(Path file) {
        return lines(file).stream()
                .flatMap(line -> {
                    try {
                        return Stream.of(Json.tree(line)).filter(JsonNode::isObject);
                    } catch (UncheckedIOException damaged) {
                        return Stream.empty();
                    }
                })
                .toList();
    }

    public void delete(Path path) {
        Storage.io(() -> files().delete(path, true));
    }

    private LogStore logStore() {
        return LogStoreProvider.getLogStore(storage.hadoop(), root.toUri().getScheme());
    }

    @Override
    public String toString() {
        return isLocal() ? root.toUri().getPath() : root.toString();
    }
}
