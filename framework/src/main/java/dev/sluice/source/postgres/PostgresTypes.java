package dev.sluice.source.postgres;

import dev.sluice.source.Axis;
import dev.sluice.source.ColumnType;
import dev.sluice.source.ColumnType.Trait;
import dev.sluice.source.Decimals;
import dev.sluice.source.Session;
import dev.sluice.source.TextRow;
import dev.sluice.source.Wire;
import dev.sluice.type.DeltaType;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.postgresql.PGConnection;

/** The rules of PostgreSQL's types. A domain follows its base type; a type without a rule is its printed text. */
final class PostgresTypes {
    /** A cast to text is not always what the database prints: it adds a mask to an inet, and trims a char(n). */
    private static final String PRINTED = "CASE WHEN num_nulls({}) = 0 THEN concat({}) END";

    private static final String CAST = "{}::text";
    private static final int MODIFIER_OFFSET = 4;
    private static final Set<String> ORDERED_AS_TEXT = Set.of(
            "name", "char", "time", "timetz", "inet", "cidr", "macaddr", "macaddr8", "bit", "varbit", "oid", "pg_lsn");
    private static final String TYPE = """
            SELECT CASE WHEN typnamespace = 'pg_catalog'::regnamespace OR typname = 'citext' THEN typname END, format_type(oid, nullif(%d, -1)),
              typtype, typbasetype, typtypmod, CASE WHEN typinput = 'array_in'::regproc THEN typelem END, typndims, oid::regtype
            FROM pg_type WHERE oid = %d""";

    private final Session session;
    private final boolean storesAnyBytes;
    private final Map<String, ColumnType> known = new HashMap<>();

    PostgresTypes(Session session) {
        this.session = session;
        this.storesAnyBytes = session.jdbc(connection ->
                "SQL_ASCII".equals(connection.unwrap(PGConnection.class).getParameterStatus("server_encoding")));
    }

    static int numericModifier(int precision, int scale) {
        return precision == 0 ? -1 : (precision << 16 | (scale & 0x7ff)) + MODIFIER_OFFSET;
    }

    /** A SQL_ASCII database stores any bytes as text, and would fail a whole read without naming the row. */
    ColumnType ofColumn(long oid, int modifier, boolean multidimensional) {
        ColumnType type = of(oid, modifier, multidimensional);
        if (!storesAnyBytes || type.wire() != Wire.TEXT) {
            return type;
        }
        String bytes = "convert_to(" + PRINTED + ", 'SQL_ASCII')";
        return type.unvouched(bytes, bytes);
    }

    private ColumnType of(long oid, int modifier, boolean multidimensional) {
        String key = oid + "/" + modifier + "/" + multidimensional;
        ColumnType type = known.get(key);
        if (type == null) {
            type = lookUp(oid, modifier, multidimensional);
            known.put(key, type);
        }
        return type;
    }

    private ColumnType lookUp(long oid, int modifier, boolean multidimensional) {
        TextRow type =
                session.rows(String.format(Locale.ROOT, TYPE, modifier, oid)).get(0);
        String name = type.text(1);
        if (type.text(2).equals("d")) {
            return of(type.number(3), (int) type.number(4), multidimensional || type.number(6) > 1);
        }
        if (type.number(5) != 0 && !multidimensional) {
            return array(name, of(type.number(5), modifier, false));
        }
        // A literal of an enum or a domain needs no cast, and so no right to use the type's schema.
        return type.text(2).equals("e")
                ? text(name, CAST).ordered(Axis.ORDERED, "{}")
                : scalar(type.text(0), name, modifier);
    }

    private ColumnType scalar(String builtIn, String name, int modifier) {
        return switch (builtIn) {
            case "bool" -> plain(name, DeltaType.BOOLEAN).ordered(Axis.ORDERED, "{}");
            case "int2" -> plain(name, DeltaType.SHORT).ordered(Axis.NUMBER, "{}");
            case "int4" -> plain(name, DeltaType.INTEGER).ordered(Axis.NUMBER, "{}");
            case "int8" -> plain(name, DeltaType.LONG).ordered(Axis.NUMBER, "{}");
            case "float4" -> plain(name, DeltaType.FLOAT).ordered(Axis.NUMBER, "({})::float4");
            case "float8" -> plain(name, DeltaType.DOUBLE).ordered(Axis.NUMBER, "({})::float8");
            case "numeric" -> numeric(name, modifier);
            case "money" ->
                ColumnType.of(
                                name,
                                DeltaType.decimal(19, (int) session.number("SELECT scale(0::money::numeric)")),
                                Wire.NATIVE,
                                "{}::numeric::text")
                        .selecting("{}::numeric")
                        .ordered(Axis.ORDERED, "{}::numeric::money");
            case "date" -> plain(name, DeltaType.DATE).ordered(Axis.DATE, "{}::date");
            case "timestamp" -> plain(name, DeltaType.TIMESTAMP_NTZ).ordered(Axis.LOCAL_TIME, "{}::timestamp");
            case "timestamptz" -> plain(name, DeltaType.TIMESTAMP).ordered(Axis.INSTANT, "{}::timestamptz");
            case "uuid" ->
                ColumnType.of(name, DeltaType.STRING, Wire.UUID, CAST).ordered(Axis.ORDERED, "{}");
            case "bytea" ->
                ColumnType.of(name, DeltaType.BINARY, Wire.NATIVE, "{}")
                        .printedAs(CAST)
                        .ordered(Axis.ORDERED, CAST, "{}")
                        .with(Trait.LARGE);
            case "text", "varchar" -> text(name, "{}").ordered(Axis.ORDERED, "{}");
            case "bpchar" -> text(name, "{}").ordered(Axis.ORDERED, "{}").with(Trait.LOOSE_EQUALITY);
            case "citext" -> text(name, CAST).ordered(Axis.ORDERED, "{}").with(Trait.LOOSE_EQUALITY);
            case "json", "jsonb" -> text(name, CAST).with(Trait.LARGE);
            default ->
                ORDERED_AS_TEXT.contains(builtIn)
                        ? text(name, PRINTED).ordered(Axis.ORDERED, "{}")
                        : text(name, PRINTED);
        };
    }

    private static ColumnType numeric(String name, int modifier) {
        // The scale is eleven bits with a sign.
        int scale = (((modifier - MODIFIER_OFFSET) & 0x7ff) ^ 0x400) - 0x400;
        return Decimals.of(name, modifier < 0 ? 0 : (modifier - MODIFIER_OFFSET) >> 16, scale, CAST);
    }

    private static ColumnType array(String name, ColumnType element) {
        if (element.delta().element() != null) {
            return text(name, PRINTED);
        }
        String texts = switch (element.name()) {
            case "text", "character varying" -> "{}";
            case "money" -> "{}::numeric[]::text[]";
            // The one type whose arrays are not printed with commas.
            case "box" -> "{}::text[]";
            // Through the printed array, so that each element is as the database prints it.
            default -> element.wire() == Wire.TEXT ? "{}::text::text[]" : "{}::text[]";
        };
        String select = element.wire() == Wire.TEXT ? texts : element.name().equals("money") ? "{}::numeric[]" : "{}";
        Wire wire = element.wire() == Wire.UUID ? Wire.UUID : Wire.NATIVE;
        return ColumnType.of(name, DeltaType.arrayOf(element.delta()), wire, "to_json(" + texts + ")::text")
                .selecting(select)
                .printedAs(CAST);
    }

    private static ColumnType plain(String name, DeltaType delta) {
        return ColumnType.of(name, delta, Wire.NATIVE, CAST);
    }

    private static ColumnType text(String name, String template) {
        return ColumnType.ofText(name, DeltaType.STRING, Wire.TEXT, template);
    }
}
