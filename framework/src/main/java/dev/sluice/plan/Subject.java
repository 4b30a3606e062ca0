package dev.sluice.plan;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Problem;
import dev.sluice.error.SluiceException;
import dev.sluice.source.Dialect;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Table;
import dev.sluice.source.TableNames;
import dev.sluice.source.UserSql;
import dev.sluice.spec.Name;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SourceSpec;
import dev.sluice.spec.TransformSpec;
import dev.sluice.type.Field;
import dev.sluice.watermark.Fingerprints;
import dev.sluice.watermark.WatermarkRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spec laid over the source as it is today: every name is resolved, and every type known.
 *
 * @param rows the table or query, with the spec's filter
 * @param watermark null if the spec has none, or its mode has no use for one
 * @param maskKey empty if no column is hashed
 */
public record Subject(
        Pipeline pipeline,
        ModeTraits mode,
        Table table,
        Selection rows,
        Projection projection,
        Key key,
        @Nullable WatermarkRules watermark,
        String maskKey) {

    public static Subject describe(Pipeline pipeline, ModeTraits mode, Session session) {
        SourceSpec source = pipeline.source();
        Dialect dialect = session.endpoint().dialect();
        Table table = source.query() != null
                ? dialect.catalog().describeQuery(session, dialect.sql().derivedTable(UserSql.clean(source.query())))
                : dialect.catalog().describe(session, TableNames.find(session, requireNonNull(source.table())));
        requireKnownColumns(pipeline, table);
        if (source.reader() == SourceSpec.Reader.DIRECT
                && dialect.directReader().isEmpty()) {
            throw new InvalidSpecException(
                    origin(pipeline).at(),
                    "There is no direct reader for " + session.endpoint() + ". Set source.reader to auto.");
        }
        Projection projection = Projection.of(
                pipeline,
                table,
                source.reader() == SourceSpec.Reader.SPARK
                        || dialect.directReader().isEmpty());
        requireDistinctNames(pipeline, projection, mode);
        Selection rows =
                Selection.all(table.from()).where(source.where() == null ? null : UserSql.clean(source.where()));
        WatermarkRules watermark =
                pipeline.watermark() == null ? null : WatermarkRules.of(pipeline.watermark(), table, dialect.sql());
        boolean hashes = pipeline.transform().mask().containsValue(TransformSpec.Mask.HASH);
        Subject subject = new Subject(
                pipeline,
                mode,
                table,
                rows,
                projection,
                Key.of(pipeline, table, projection, mode.matchesByKey()),
                watermark,
                hashes ? requireNonNull(pipeline.maskKey()).reveal() : "");
        if (hashes && subject.maskKey.isEmpty()) {
            throw new SluiceException(
                    "The project's maskKey is empty, so a hash would hide nothing. Set it to a long random value.");
        }
        return subject;
    }

    private static Name origin(Pipeline pipeline) {
        Name table = pipeline.source().table();
        return table != null ? table : requireNonNull(pipeline.source().query());
    }

    /** Reports all unknown names at once. */
    private static void requireKnownColumns(Pipeline pipeline, Table table) {
        List<Name> watermark =
                pipeline.watermark() == null ? List.of() : pipeline.watermark().columns();
        List<Problem> problems = new ArrayList<>();
        Stream.of(
                        pipeline.source().columns(),
                        pipeline.source().exclude(),
                        pipeline.split().columns(),
                        watermark,
                        pipeline.customSchema().keySet(),
                        pipeline.transform().mask().keySet(),
                        pipeline.transform().rename().keySet(),
                        pipeline.sink().primaryKey())
                .flatMap(Collection::stream)
                .forEach(name -> {
                    try {
                        table.column(name);
                    } catch (InvalidSpecException e) {
                        problems.addAll(e.problems());
                    }
                });
        if (!problems.isEmpty()) {
            throw new InvalidSpecException(problems);
        }
    }

    /** Delta does not tell names apart by case. */
    private static void requireDistinctNames(Pipeline pipeline, Projection projection, ModeTraits mode) {
        if (projection.columns().isEmpty()) {
            throw new InvalidSpecException(
                    origin(pipeline).at(),
                    "No column is left to copy. Check source.exclude, and the grants of the connection's user.");
        }
        Map<String, String> seen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(
                        projection.fields().stream().map(Field::name),
                        pipeline.transform().add().keySet().stream().map(Name::text),
                        mode.ownColumns(pipeline.sink()).stream().map(Field::name))
                .flatMap(names -> names)
                .forEach(name -> {
                    String other = seen.put(name, name);
                    if (other != null || name.startsWith(Projection.RESERVED)) {
                        String clash = other == null
                                ? "The name '" + name + "' is reserved"
                                : "The columns '" + other + "' and '" + name
                                        + "' would have one name in Delta, which ignores case";
                        throw new InvalidSpecException(
                                origin(pipeline).at(),
                                clash + ". Give one a new name, as in `transform: {rename: {\"" + name
                                        + "\": new_name}}`.");
                    }
                });
    }

    public String label() {
        return pipeline.source().table() == null
                ? "a query"
                : pipeline.source().table().text();
    }

    /** The rows that the sink should hold: those of the filter, from {@code initialValue} on. */
    public Selection scope() {
        return watermark == null ? rows : watermark.from(rows);
    }

    public boolean isMasked(SourceColumn column) {
        return pipeline.transform().mask().keySet().stream().map(table::column).anyMatch(column::equals);
    }

    /** The sink's names of the watermark's columns, as far as they are copied. */
    public List<String> stampNames() {
        return stampColumns().stream()
                .flatMap(column -> projection.find(column).stream())
                .map(CopiedColumn::name)
                .toList();
    }

    /** What a read selects: the copied columns and, where it must settle duplicate keys, the watermark's. */
    public Projection staged() {
        Projection staged = projection;
        if (mode.matchesByKey() && !key.isUnique()) {
            for (SourceColumn column : stampColumns()) {
                staged = projection.find(column).isPresent()
                        ? staged
                        : staged.withWorking("stamp" + staged.columns().size(), column);
            }
        }
        return staged;
    }

    /** The columns by which a message names a row: the key, or failing that the first few. */
    public List<String> rowLabel() {
        return key.columns().isEmpty()
                ? projection.fields().stream().map(Field::name).limit(3).toList()
                : key.names();
    }

    public List<SourceColumn> stampColumns() {
        return watermark == null ? List.of() : watermark.stamp().columns();
    }

    public Fingerprints fingerprints() {
        return new Fingerprints(
                projection.columns().stream()
                        .filter(column -> column.mask() != TransformSpec.Mask.REDACT)
                        .map(CopiedColumn::source)
                        .toList(),
                maskKey);
    }

    /** The mask key is a secret. */
    @Override
    public String toString() {
        return label();
    }
}
