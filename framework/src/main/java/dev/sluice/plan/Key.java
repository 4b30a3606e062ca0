package dev.sluice.plan;

import static java.util.stream.Collectors.toSet;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.source.ColumnType;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Table;
import dev.sluice.spec.Name;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.TransformSpec;
import dev.sluice.type.DeltaType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The columns that identify a row; there may be none.
 *
 * @param isUnique whether the source itself keeps them unique, so that a read need not be searched for duplicates
 */
public record Key(List<CopiedColumn> columns, boolean isUnique) {
    static Key of(Pipeline pipeline, Table table, Projection projection, boolean needed) {
        List<Name> declared = pipeline.sink().primaryKey();
        List<CopiedColumn> columns = new ArrayList<>();
        for (SourceColumn source : inSource(pipeline, table)) {
            Optional<CopiedColumn> copied =
                    projection.find(source).filter(column -> column.mask() != TransformSpec.Mask.REDACT);
            if (copied.isPresent()) {
                columns.add(copied.get());
            } else if (needed) {
                throw new InvalidSpecException(
                        declared.isEmpty()
                                ? pipeline.sink().mode().at()
                                : declared.get(0).at(),
                        "The key column '" + source.name()
                                + "' is left out or redacted. Copy it (a mask of 'hash' is fine), or name another sink.primaryKey.");
            } else {
                return new Key(List.of(), false);
            }
        }
        if (needed && columns.isEmpty()) {
            throw new InvalidSpecException(
                    pipeline.sink().mode().at(),
                    "The mode '" + pipeline.sink().mode()
                            + "' needs a key, and the source has no primary key. Name the columns in sink.primaryKey, or set sink.mode to append.");
        }
        // A conversion can make two keys one, as '7' and '007' are as integers.
        Set<String> faithful = columns.stream()
                .filter(column -> column.field().type().equals(DeltaType.STRING)
                        || column.field().type().holds(column.source().type().delta()))
                .map(column -> column.source().name())
                .collect(toSet());
        return new Key(columns, !table.primaryKey().isEmpty() && faithful.containsAll(table.primaryKey()));
    }

    /** The key's columns, whether or not they are copied. */
    static List<SourceColumn> inSource(Pipeline pipeline, Table table) {
        List<Name> declared = pipeline.sink().primaryKey();
        return declared.isEmpty()
                ? table.primaryKey().stream().map(table::column).toList()
                : declared.stream().map(table::column).distinct().toList();
    }

    public List<String> names() {
        return columns.stream().map(CopiedColumn::name).toList();
    }

    public List<SourceColumn> sources() {
        return columns.stream().map(CopiedColumn::source).toList();
    }

    /** The columns in which the source may take two spellings for one value. */
    public List<CopiedColumn> loose() {
        return columns.stream()
                .filter(column -> column.source().type().has(ColumnType.Trait.LOOSE_EQUALITY)
                        && column.isVerbatim()
                        && column.field().type().equals(DeltaType.STRING))
                .toList();
    }
}
