package dev.sluice.plan;

import static java.util.stream.Collectors.toSet;

import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Name;
import dev.sluice.spec.TransformSpec;
import dev.sluice.split.Splits;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import io.delta.kernel.types.FieldMetadata;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How the table's schema follows the source's.
 *
 * @param gained the columns of which old rows do not have the values yet
 * @param changes each change in words
 * @param retypes whether a column changes type, so that every file must be written again
 */
public record Evolution(StructType schema, List<String> gained, List<String> changes, boolean retypes) {

    /** In the saved state, the type of a column whose values the sink's rows lack. */
    private static final String UNFILLED = "unfilled";

    /** The columns that a run writes, as far as they are known without Spark: an added one only once the table has it. */
    static StructType incoming(Subject subject, Target target) {
        List<StructField> fields =
                new ArrayList<>(Schemas.of(subject.projection().fields()).fields());
        Set<String> added = subject.pipeline().transform().add().keySet().stream()
                .map(Name::text)
                .collect(toSet());
        target.layout()
                .ifPresent(layout -> layout.schema().fields().stream()
                        .filter(field -> added.contains(field.getName()))
                        .forEach(fields::add));
        fields.addAll(
                Schemas.of(subject.mode().ownColumns(subject.pipeline().sink())).fields());
        return new StructType(fields);
    }

    /** For each gained column, a condition for the rows in which the sink may not have its value. */
    Map<String, String> gaps(Subject subject, Target target) {
        Map<String, String> gaps = new TreeMap<>();
        for (CopiedColumn column : subject.projection().columns()) {
            if (gained.contains(column.name()) && column.mask() != TransformSpec.Mask.REDACT) {
                // A column that was lost and is back still holds its old values, where the source may now have NULL.
                boolean isBack = target.layout()
                        .filter(layout -> layout.schema().indexOf(column.name()) >= 0)
                        .isPresent();
                gaps.put(
                        "column " + column.name(),
                        isBack ? Splits.EVERY_ROW : column.source().sql() + " IS NOT NULL");
            }
        }
        return gaps;
    }

    /** A column that the source lost, or that only a part of the rows got, is filled when a later run can. */
    static Map<String, String> columnsToSave(Subject subject, Target target, Evolution evolution, boolean fillsAPart) {
        Map<String, String> columns = new TreeMap<>();
        if (target.saved() != null) {
            target.saved().columns().keySet().stream()
                    .filter(evolution.schema().fieldNames()::contains)
                    .forEach(name -> columns.put(name, UNFILLED));
        }
        for (Field field : subject.projection().fields()) {
            columns.put(
                    field.name(),
                    fillsAPart && evolution.gained().contains(field.name())
                            ? UNFILLED
                            : field.type().toString());
        }
        return columns;
    }

    /**
     * Works out the next schema.
     *
     * @param incoming the columns that this run writes
     * @param replaces whether the table takes the incoming schema as it is, as at a full refresh
     */
    public static Evolution of(Target target, StructType incoming, boolean replaces, Subject subject) {
        StructType existing = target.layout().map(Layout::schema).orElse(null);
        if (existing == null) {
            return new Evolution(incoming, List.of(), List.of(), false);
        }
        Map<String, String> before =
                target.saved() == null ? Map.of() : target.saved().columns();
        Map<String, StructField> arriving = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        incoming.fields().forEach(field -> arriving.put(field.getName(), field));
        List<StructField> fields = new ArrayList<>();
        List<String> gained = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        boolean retypes = false;
        for (StructField old : existing.fields()) {
            StructField now = arriving.remove(old.getName());
            if (now == null) {
                boolean stays = !replaces || Layout.isComputed(old) || isHistory(old, subject);
                if (stays) {
                    fields.add(old);
                }
                if (!stays || !before.getOrDefault(old.getName(), UNFILLED).equals(UNFILLED)) {
                    changes.add("'" + old.getName() + "' is gone from the source; "
                            + (stays ? "it stays, and is NULL from now on" : "it is dropped"));
                }
                retypes |= !stays;
                continue;
            }
            boolean changesType = changesType(old, now, before.get(now.getName()), replaces, target);
            if (changesType) {
                changes.add("'" + old.getName() + "' changes from " + Schemas.describe(old.getDataType()) + " to "
                        + Schemas.describe(now.getDataType()));
            }
            if (UNFILLED.equals(before.get(now.getName()))) {
                gained.add(now.getName());
            }
            retypes |= changesType;
            fields.add(
                    changesType
                            ? new StructField(old.getName(), now.getDataType(), old.isNullable(), old.getMetadata())
                            : old);
        }
        for (StructField now : incoming.fields()) {
            if (arriving.containsKey(now.getName())) {
                fields.add(new StructField(now.getName(), now.getDataType(), true, FieldMetadata.empty()));
                gained.add(now.getName());
                changes.add("'" + now.getName() + "' is added as " + Schemas.describe(now.getDataType()));
            }
        }
        if (!changes.isEmpty() && !replaces && !subject.pipeline().sink().evolvesSchema()) {
            throw new SluiceException("The source's columns have changed, and sink.onSchemaChange is 'fail': "
                    + String.join("; ", changes) + ". Set it to 'evolve', or run with --full-refresh.");
        }
        return new Evolution(new StructType(fields), gained, changes, retypes);
    }

    /** Rows that outlast a full refresh keep values that can never be read again, unless the spec now leaves them out. */
    private static boolean isHistory(StructField old, Subject subject) {
        return !subject.mode().ownColumns(subject.pipeline().sink()).isEmpty()
                && subject.table().columns().stream()
                        .noneMatch(column -> column.name().equalsIgnoreCase(old.getName())
                                && subject.projection().find(column).isEmpty());
    }

    private static boolean changesType(
            StructField old, StructField now, @Nullable String lastArrivedAs, boolean replaces, Target target) {
        Optional<DeltaType> from = Schemas.typeOf(old.getDataType());
        Optional<DeltaType> to = Schemas.typeOf(now.getDataType());
        if (from.equals(to) && (from.isPresent() || old.getDataType().equivalent(now.getDataType()))) {
            return false;
        }
        boolean known = from.isPresent() && to.isPresent();
        if (replaces || (known && to.get().holds(from.get()))) {
            return true;
        }
        // An adopted table may have had the wider type all along.
        if (known
                && from.get().holds(to.get())
                && (target.saved() == null || to.get().toString().equals(lastArrivedAs))) {
            return false;
        }
        String was = Schemas.describe(old.getDataType());
        throw new SluiceException("The column '" + old.getName() + "' is " + was + " in the sink, but now arrives as "
                + Schemas.describe(now.getDataType())
                + ". Run with --full-refresh to load the table again with the new type, or keep the old one with `customSchema: {"
                + old.getName() + ": \"" + was + "\"}` and --accept-change.");
    }
}
