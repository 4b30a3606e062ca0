package dev.sluice.plan;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.source.ColumnType;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Wire;
import dev.sluice.spec.TransformSpec;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import org.jspecify.annotations.Nullable;

/**
 * How one column of the source gets into a file.
 *
 * @param field its name and type in the sink
 * @param sql what is selected for it
 */
public record CopiedColumn(SourceColumn source, Field field, String sql, Wire wire, TransformSpec.@Nullable Mask mask) {
    /** NULL in a form that every database takes in a select list. */
    private static final String NOTHING = "CASE WHEN 1 = 0 THEN 'x' END";

    /** {@code type} is the spec's own choice, if it made one; {@code asText} is for Spark's reader. */
    static CopiedColumn of(
            SourceColumn source,
            String name,
            @Nullable DeltaType type,
            TransformSpec.@Nullable Mask mask,
            boolean asText) {
        DeltaType own = source.type().delta();
        DeltaType wanted = mask == TransformSpec.Mask.HASH ? DeltaType.STRING : requireNonNullElse(type, own);
        Field field = new Field(name, wanted);
        if (mask == TransformSpec.Mask.REDACT) {
            return new CopiedColumn(source, field, NOTHING, Wire.TEXT, mask);
        }
        if (wanted.equals(own) && !asText) {
            return new CopiedColumn(
                    source, field, source.select(), source.type().wire(), mask);
        }
        boolean isBytes = own.equals(DeltaType.BINARY);
        if (isBytes && (mask != null || wanted.equals(own))) {
            return new CopiedColumn(source, field, source.text(), Wire.NATIVE, mask);
        }
        String stored = source.type().stored();
        if (stored != null && wanted.equals(DeltaType.BINARY)) {
            return new CopiedColumn(source, field, ColumnType.fill(stored, source.sql()), Wire.NATIVE, mask);
        }
        String sql = wanted.element() == null || stored != null
                ? ColumnType.fill(source.type().printed(), source.sql())
                : source.text();
        boolean unvouched = source.type().wire() == Wire.UTF8 || (isBytes && sql.equals(source.text()));
        return new CopiedColumn(source, field, sql, unvouched ? Wire.UTF8 : Wire.TEXT, mask);
    }

    public String name() {
        return field.name();
    }

    public boolean mayBeNull() {
        return source.nullable() || source.type().missing() != null;
    }

    /** Whether the sink holds the source's own values, in their own type. */
    public boolean isVerbatim() {
        return mask == null && field.type().equals(source.type().delta());
    }
}
