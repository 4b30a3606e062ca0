package dev.sluice.delta;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.storage.Json;
import java.io.Serializable;
import java.net.URI;
import java.util.Collection;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of a table, as the log describes it.
 *
 * @param path a URI, relative to the table unless the table is a shallow clone
 * @param stats Delta's statistics, as JSON
 */
public record DataFile(
        String path,
        long size,
        long modified,
        Map<String, @Nullable String> partition,
        @Nullable String stats,
        @Nullable DeletionVector deleted)
        implements Serializable {

    /** Where the rows that are deleted from a file are listed. */
    public record DeletionVector(
            String storageType, String location, @Nullable Integer offset, int bytes, long rows)
            implements Serializable {}

    public Path in(Path table) {
        return new Path(table, new Path(URI.create(path)));
    }

    @JsonIgnore
    public JsonNode statistics() {
        return Json.tree(requireNonNullElse(stats, "{}"));
    }

    /** The rows in the file, deleted ones too; -1 if its writer did not say. */
    public long storedRows() {
        return statistics().path("numRecords").asLong(-1);
    }

    /** A file whose rows were not counted is taken to hold one. */
    public long liveRows() {
        return Math.abs(storedRows()) - (deleted == null ? 0 : deleted.rows());
    }

    public static long liveRows(Collection<DataFile> files) {
        return files.stream().mapToLong(DataFile::liveRows).sum();
    }

    /** This file with more rows deleted. Its bounds may now be wider than its rows. */
    public DataFile without(DeletionVector rows) {
        return new DataFile(
                path,
                size,
                modified,
                partition,
                ((ObjectNode) statistics()).put("tightBounds", false).toString(),
                rows);
    }
}
