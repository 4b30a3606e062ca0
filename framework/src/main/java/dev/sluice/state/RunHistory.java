package dev.sluice.state;

import dev.sluice.delta.DeltaTable;
import dev.sluice.report.RunReport;
import dev.sluice.storage.Json;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The reports of a table's latest runs, one JSON object a line. */
public record RunHistory(DeltaTable table) {
    private static final int KEPT = 200;

    public List<RunReport> read() {
        return table.jsonLines(path()).stream()
                .map(line -> Json.read(line, RunReport.class))
                .toList();
    }

    public void add(RunReport report) {
        List<String> lines = new ArrayList<>(table.lines(path()));
        lines.add(Json.write(report));
        table.replace(path(), lines.subList(Math.max(0, lines.size() - KEPT), lines.size()));
    }

    private Path path() {
        return new Path(table.root(), StateStore.FOLDER + "/runs.jsonl");
    }
}
