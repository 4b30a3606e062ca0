package dev.sluice.type;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The type of a column in the sink. */
public record DeltaType(
        Kind kind, int precision, int scale, @Nullable DeltaType element) implements Serializable {
    public static final int MAX_PRECISION = 38;

    public static final DeltaType BOOLEAN = of(Kind.BOOLEAN);
    public static final DeltaType BYTE = of(Kind.BYTE);
    public static final DeltaType SHORT = of(Kind.SHORT);
    public static final DeltaType INTEGER = of(Kind.INTEGER);
    public static final DeltaType LONG = of(Kind.LONG);
    public static final DeltaType FLOAT = of(Kind.FLOAT);
    public static final DeltaType DOUBLE = of(Kind.DOUBLE);
    public static final DeltaType STRING = of(Kind.STRING);
    public static final DeltaType BINARY = of(Kind.BINARY);
    public static final DeltaType DATE = of(Kind.DATE);
    public static final DeltaType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DeltaType TIMESTAMP_NTZ = of(Kind.TIMESTAMP_NTZ);

    private static final Pattern DECIMAL = Pattern.compile("(?:decimal|numeric|dec)\\((\\d{1,2})(?:,(\\d{1,2}))?\\)");
    private static final Pattern ARRAY = Pattern.compile("array<([^<>]+)>");

    /** Each constant's lower-case name is the type's name in the Delta log. */
    public enum Kind {
        BOOLEAN,
        BYTE,
        SHORT,
        INTEGER,
        LONG,
        FLOAT,
        DOUBLE,
        DECIMAL,
        STRING,
        BINARY,
        DATE,
        TIMESTAMP,
        TIMESTAMP_NTZ,
        ARRAY
    }

    private static DeltaType of(Kind kind) {
        return new DeltaType(kind, 0, 0, null);
    }

    public static DeltaType decimal(int precision, int scale) {
        return new DeltaType(Kind.DECIMAL, precision, scale, null);
    }

    public static DeltaType arrayOf(DeltaType element) {
        return new DeltaType(Kind.ARRAY, 0, 0, element);
    }

    /** Reads a type as Spark SQL spells it; empty if Sluice cannot write that type. */
    public static Optional<DeltaType> parse(String text) {
        String name = text.replaceAll("\\s", "").toLowerCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = Integer.parseInt(requireNonNullElse(decimal.group(2), "0"));
            return precision >= 1 && precision <= MAX_PRECISION && scale <= precision
                    ? Optional.of(decimal(precision, scale))
                    : Optional.empty();
        }
        Matcher array = ARRAY.matcher(name);
        if (array.matches()) {
            return parse(array.group(1)).map(DeltaType::arrayOf);
        }
        return Optional.ofNullable(
                switch (name) {
                    case "boolean" -> BOOLEAN;
                    case "tinyint", "byte" -> BYTE;
                    case "smallint", "short" -> SHORT;
                    case "int", "integer" -> INTEGER;
                    case "bigint", "long" -> LONG;
                    case "float", "real" -> FLOAT;
                    case "double" -> DOUBLE;
                    case "decimal", "numeric", "dec" -> decimal(10, 0);
                    case "string" -> STRING;
                    case "binary" -> BINARY;
                    case "date" -> DATE;
                    case "timestamp", "timestamp_ltz" -> TIMESTAMP;
                    case "timestamp_ntz" -> TIMESTAMP_NTZ;
                    default -> null;
                });
    }

    /** The element type of an array, or else this type. */
    public DeltaType scalar() {
        return element == null ? this : element;
    }

    public boolean isInteger() {
        return kind == Kind.BYTE || kind == Kind.SHORT || kind == Kind.INTEGER || kind == Kind.LONG;
    }

    /** Whether a value is held as bytes; every other value fits a long. */
    public boolean isBytes() {
        return kind == Kind.STRING || kind == Kind.BINARY || (kind == Kind.DECIMAL && precision > 18);
    }

    /** Whether every value of {@code other} is also a value of this type, with the same meaning. */
    public boolean holds(DeltaType other) {
        if (element != null && other.element != null) {
            return element.holds(other.element);
        }
        if (other.isInteger() && (isInteger() || kind == Kind.DECIMAL)) {
            return wholeDigits() >= other.wholeDigits();
        }
        if (kind == Kind.DECIMAL && other.kind == Kind.DECIMAL) {
            return wholeDigits() >= other.wholeDigits() && scale >= other.scale;
        }
        return equals(other) || (kind == Kind.DOUBLE && other.kind == Kind.FLOAT);
    }

    private int wholeDigits() {
        return switch (kind) {
            case BYTE -> 3;
            case SHORT -> 5;
            case INTEGER -> 10;
            case LONG -> 19;
            default -> precision - scale;
        };
    }

    /** The name in Spark SQL, which {@link #parse} reads. */
    @Override
    public String toString() {
        return switch (kind) {
            case BYTE -> "tinyint";
            case SHORT -> "smallint";
            case INTEGER -> "int";
            case LONG -> "bigint";
            case DECIMAL -> "decimal(" + precision + "," + scale + ")";
            case ARRAY -> "array<" + element + ">";
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }
}
