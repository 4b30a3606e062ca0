package dev.sluice.source;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.TypeCase.Sample;
import dev.sluice.testing.Printed;
import dev.sluice.testing.RandomValues;
import dev.sluice.type.DeltaType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Type cases with seeded random values. */
final class RandomCases {
    private static final int VALUES = 400;

    private final RandomValues values = new RandomValues(new Random(20_260_101));
    private final Sql sql;
    private final Predicate<Object> storable;
    private final List<TypeCase> cases = new ArrayList<>();

    /** @param storable whether the database can hold a value */
    RandomCases(Sql sql, Predicate<Object> storable) {
        this.sql = sql;
        this.storable = storable;
    }

    RandomCases add(String declared, DeltaType type) {
        return add(declared, type, () -> values.of(type));
    }

    RandomCases addUuids() {
        return add(
                "uuid",
                DeltaType.STRING,
                () -> new UUID(values.random().nextLong(), values.random().nextLong()));
    }

    /** Decimals of any precision and scale. */
    RandomCases addDecimals(int count, int maxScale) {
        for (int i = 0; i < count; i++) {
            int precision = values.random().nextInt(DeltaType.MAX_PRECISION) + 1;
            DeltaType type = DeltaType.decimal(precision, values.random().nextInt(Math.min(precision, maxScale) + 1));
            add(type.toString(), type);
        }
        return this;
    }

    private RandomCases add(String declared, DeltaType type, Supplier<Object> value) {
        cases.add(new TypeCase(
                declared,
                type.toString(),
                false,
                Stream.generate(value)
                        .filter(storable)
                        .limit(VALUES)
                        .map(each -> new Sample(literal(each), Printed.of(each)))
                        .toList()));
        return this;
    }

    /** Bytes, instants and arrays are spelt for PostgreSQL. */
    private String literal(Object value) {
        if (value instanceof List<?> elements) {
            return sql.text(elements.stream()
                    .map(element -> element == null
                            ? "NULL"
                            : '"' + text(element).replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                    .collect(joining(",", "{", "}")));
        }
        return sql.text(text(value));
    }

    private static String text(Object value) {
        if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return Printed.of(value) + (value instanceof Instant ? "+00" : "");
    }

    List<TypeCase> cases() {
        return cases;
    }
}
