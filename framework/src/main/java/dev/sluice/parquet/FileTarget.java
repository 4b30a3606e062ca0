package dev.sluice.parquet;

import dev.sluice.storage.Storage;
import dev.sluice.type.Field;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Where a task writes, and what.
 *
 * @param table the table's qualified path
 * @param folder the run's own folder in it
 * @param key the columns by which later merges look files up; they get statistics wherever they stand
 */
public record FileTarget(Storage storage, String table, String folder, List<Field> fields, Set<String> key)
        implements Serializable {}
