package dev.sluice.state;

import dev.sluice.delta.DeltaTable;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The name that a table was last given in Spark's catalog. It spares a run with no work the start of Spark. */
public record CatalogName(DeltaTable table) {
    public boolean is(String name) {
        return table.lines(path()).equals(List.of(name));
    }

    public void keep(String name) {
        table.replace(path(), List.of(name));
    }

    private Path path() {
        return new Path(table.root(), StateStore.FOLDER + "/catalog-name");
    }
}
