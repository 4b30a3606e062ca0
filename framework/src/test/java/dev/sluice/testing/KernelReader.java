package dev.sluice.testing;

import dev.sluice.storage.Storage;
import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads a table with Delta Kernel's own scan, which shares no code with Sluice's. */
public final class KernelReader {
    private static final Engine ENGINE = DefaultEngine.create(new Configuration());

    private KernelReader() {}

    static long version(Path table) {
        try {
            return Files.isDirectory(table.resolve("_delta_log"))
                    ? snapshot(table).getVersion()
                    : -1;
        } catch (TableNotFoundException e) {
            return -1;
        }
    }

    public static StructType schema(Path table) {
        return snapshot(table).getSchema();
    }

    /** A date is its days, and a time its microseconds, since 1970. */
    static List<String> rows(Path table, List<String> columns) {
        return rows(
                        table,
                        columns,
                        (vector, row) ->
                                String.valueOf(VectorUtils.getValueAsObject(vector, vector.getDataType(), row)))
                .stream()
                .map(row -> String.join("|", row))
                .sorted()
                .toList();
    }

    /** Each value as {@link Printed} spells it. Rows are in the order of their files. */
    public static List<List<String>> printed(Path table, List<String> columns) {
        return rows(table, columns, Printed::of);
    }

    private static List<List<String>> rows(
            Path table, List<String> columns, BiFunction<ColumnVector, Integer, String> printer) {
        Scan scan = snapshot(table).getScanBuilder().build();
        Row state = scan.getScanState(ENGINE);
        List<List<String>> rows = new ArrayList<>();
        for (Row file : Utils.intoRows(scan.getScanFiles(ENGINE)).toInMemoryList()) {
            Storage.io(() -> {
                CloseableIterator<ColumnarBatch> stored = ENGINE.getParquetHandler()
                        .readParquetFiles(
                                Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                                ScanStateRow.getPhysicalDataReadSchema(state),
                                Optional.empty())
                        .map(FileReadResult::getData);
                Scan.transformPhysicalData(ENGINE, state, file, stored)
                        .toInMemoryList()
                        .forEach(batch -> rows.addAll(print(batch, columns, printer)));
            });
        }
        return rows;
    }

    private static List<List<String>> print(
            FilteredColumnarBatch batch, List<String> columns, BiFunction<ColumnVector, Integer, String> printer) {
        ColumnarBatch data = batch.getData();
        List<ColumnVector> vectors = columns.stream()
                .map(name -> data.getColumnVector(data.getSchema().indexOf(name)))
                .toList();
        return IntStream.range(0, data.getSize())
                .filter(row -> batch.getSelectionVector()
                        .map(kept -> kept.getBoolean(row))
                        .orElse(true))
                .mapToObj(row -> vectors.stream()
                        .map(vector -> printer.apply(vector, row))
                        .toList())
                .toList();
    }

    private static Snapshot snapshot(Path table) {
        return Table.forPath(ENGINE, table.toString()).getLatestSnapshot(ENGINE);
    }
}
