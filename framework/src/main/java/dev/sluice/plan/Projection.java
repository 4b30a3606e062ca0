package dev.sluice.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.source.ColumnType;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Table;
import dev.sluice.spec.Name;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.TransformSpec.Mask;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that a pipeline copies, after {@code columns}, {@code exclude}, {@code customSchema}, masks and renames. */
public record Projection(List<CopiedColumn> columns, boolean asText) {
    /** Sluice's working columns start with this. */
    public static final String RESERVED = "__sluice";

    static Projection of(Pipeline pipeline, Table table, boolean asText) {
        Map<SourceColumn, DeltaType> types = byColumn(pipeline.customSchema(), table);
        Map<SourceColumn, Mask> masks = byColumn(pipeline.transform().mask(), table);
        Map<SourceColumn, Name> names = byColumn(pipeline.transform().rename(), table);
        Set<SourceColumn> excluded =
                pipeline.source().exclude().stream().map(table::column).collect(toSet());
        List<SourceColumn> chosen = pipeline.source().columns().isEmpty()
                ? table.columns()
                : pipeline.source().columns().stream()
                        .map(table::column)
                        .distinct()
                        .toList();
        List<CopiedColumn> columns = new ArrayList<>();
        for (SourceColumn column : chosen) {
            if (!excluded.contains(column)) {
                DeltaType bare = column.type().has(ColumnType.Trait.UNCONSTRAINED_DECIMAL)
                        ? pipeline.connection().unconstrainedDecimal()
                        : null;
                String name =
                        Optional.ofNullable(names.get(column)).map(Name::text).orElse(column.name());
                columns.add(CopiedColumn.of(column, name, types.getOrDefault(column, bare), masks.get(column), asText));
            }
        }
        return new Projection(columns, asText);
    }

    private static <V> Map<SourceColumn, V> byColumn(Map<Name, V> written, Table table) {
        Map<SourceColumn, V> resolved = new HashMap<>();
        written.forEach((name, value) -> {
            if (resolved.put(table.column(name), value) != null) {
                throw new InvalidSpecException(
                        name.at(), "The column '" + table.column(name).name() + "' is named twice here. Keep one.");
            }
        });
        return resolved;
    }

    public Optional<CopiedColumn> find(SourceColumn source) {
        return columns.stream().filter(column -> column.source().equals(source)).findFirst();
    }

    public List<Field> fields() {
        return columns.stream().map(CopiedColumn::field).toList();
    }

    /** With one more column, which a run needs for its own work and which never reaches the table. */
    public Projection withWorking(String name, SourceColumn source) {
        CopiedColumn working = CopiedColumn.of(source, RESERVED + "_" + name, null, null, asText);
        return new Projection(
                Stream.concat(columns.stream(), Stream.of(working)).toList(), asText);
    }

    /** Aliases keep any name out of Spark's own SQL. */
    public String selectList() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).sql() + " AS c" + i)
                .collect(joining(", "));
    }
}
