package dev.sluice.run;

import static java.util.Objects.requireNonNull;

import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.TableSnapshot;
import dev.sluice.error.SluiceException;
import dev.sluice.load.Columns;
import dev.sluice.load.Holdings;
import dev.sluice.plan.Target;
import dev.sluice.report.MaintainReport;
import dev.sluice.report.Preview;
import dev.sluice.report.RunReport;
import dev.sluice.report.StatusReport;
import dev.sluice.spec.Pipeline;
import dev.sluice.state.RunHistory;
import dev.sluice.state.RunLock;
import dev.sluice.state.SavedState;
import dev.sluice.state.StateStore;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** {@code status}, {@code show} and {@code maintain}: the commands that need no source. */
public record SinkCommands(Engine engine, Pipeline pipeline) {
    static SluiceException noTable(DeltaTable table) {
        return new SluiceException("There is no table at " + table + " yet. Run the pipeline first.");
    }

    public StatusReport status() {
        DeltaTable table = engine.table(pipeline);
        Target target = Target.inspect(table, pipeline.name(), false);
        TableSnapshot snapshot = target.snapshot();
        List<RunReport> history = snapshot == null ? List.of() : new RunHistory(table).read();
        return new StatusReport(
                pipeline.name(),
                table.toString(),
                snapshot == null ? null : snapshot.version(),
                snapshot == null ? null : DataFile.liveRows(snapshot.files()),
                Optional.ofNullable(target.saved())
                        .map(SavedState::watermark)
                        .map(SavedState.Watermark::shown)
                        .orElse(null),
                history.stream()
                        .filter(run ->
                                run.status() == RunReport.Status.LOADED || run.status() == RunReport.Status.UNCHANGED)
                        .map(RunReport::startedAt)
                        .reduce((earlier, later) -> later)
                        .orElse(null),
                history);
    }

    public Preview show(@Nullable String sql, int limit) {
        DeltaTable table = engine.table(pipeline);
        TableSnapshot snapshot = table.snapshot().orElseThrow(() -> noTable(table));
        SparkSession session = engine.spark().session(pipeline, DataFile.liveRows(snapshot.files()));
        Target target = new Target(table, snapshot, null, 0, StateStore.Trust.WHOLE);
        Dataset<Row> rows = new Holdings(() -> session, target, snapshot.layout())
                .rows()
                .select(Columns.all(snapshot.layout().schema().fieldNames()));
        if (sql != null) {
            rows.createOrReplaceTempView("sink");
            rows.createOrReplaceTempView(Columns.quoted(pipeline.name().replaceAll("[^\\w]", "_")));
            rows = session.sql(sql);
        }
        List<String> names = List.of(rows.columns());
        // A query may give two columns one name.
        Dataset<Row> numbered = rows.toDF(
                IntStream.range(0, names.size()).mapToObj(i -> "c" + i).toArray(String[]::new));
        Column[] texts = Stream.of(numbered.schema().fields())
                .map(field -> field.dataType().equals(DataTypes.BinaryType)
                        ? functions.hex(functions.col(field.name()))
                        : functions.col(field.name()).cast("string"))
                .toArray(Column[]::new);
        return new Preview(
                pipeline.name(),
                names,
                numbered.select(texts).takeAsList(limit).stream()
                        .map(row -> IntStream.range(0, row.size())
                                .<@Nullable String>mapToObj(row::getString)
                                .toList())
                        .toList());
    }

    public MaintainReport maintain() {
        long start = System.currentTimeMillis();
        DeltaTable table = engine.table(pipeline);
        if (Target.inspect(table, pipeline.name(), false).snapshot() == null) {
            throw noTable(table);
        }
        try (RunLock lock = RunLock.tryAcquire(table)
                .orElseThrow(() -> new SluiceException(
                        "A run of this pipeline is under way. Maintain the table when it has ended."))) {
            List<DataFile> before = table.snapshot().orElseThrow().files();
            SparkSession session = engine.spark().session(pipeline, DataFile.liveRows(before));
            Maintenance.compactAndVacuum(session, table.root().toString());
            Target after = Target.inspect(table, pipeline.name(), false);
            if (after.saved() != null && after.trust() == StateStore.Trust.WHOLE) {
                new StateStore(table).keep(requireNonNull(after.snapshot()), after.saved());
            }
            return new MaintainReport(
                    pipeline.name(), before.size(), after.files().size(), System.currentTimeMillis() - start);
        }
    }
}
