package dev.sluice.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.stream.IntStream;

/** A generated table. Every one has the key {@code id}. */
enum Shape {
    ORDERS("orders", 1),
    /** Orders, of whose keys 2% lie far above the rest. */
    SPARSE("orders", 1),
    MARIADB("mariadb", 1),
    NARROW("narrow", 1),
    WIDE("wide", 5),
    TEXT("text", 5),
    DECIMALS("decimals", 1),
    JSON("json", 2),
    ARRAYS("arrays", 2);

    private final String script;
    private final int weight;

    Shape(String script, int weight) {
        this.script = script;
        this.weight = weight;
    }

    /** Shapes with heavy rows get fewer of them. */
    long rows(long asked) {
        return asked / weight;
    }

    String[] statements(String table, long rows) throws IOException {
        return Resources.toString(Resources.getResource(Shape.class, script + ".sql"), UTF_8)
                .replace(
                        "{key}", this == SPARSE ? "CASE WHEN n > {rows} * 0.98 THEN n + 1000000000000 ELSE n END" : "n")
                .replace("{wideColumns}", wideColumns())
                .replace("{table}", table)
                .replace("{rows}", Long.toString(rows))
                .split(";\n");
    }

    private static String wideColumns() {
        return IntStream.range(0, 20)
                .mapToObj(n -> """
                floor(random() * 100000)::int AS count_#, (random() * 1000)::numeric(10,2) AS price_#,
                'code-' || floor(random() * 300) AS code_#, CASE WHEN random() < 0.5 THEN random() END AS score_#,
                date '2020-01-01' + floor(random() * 1500)::int AS day_#""".replace("#", Integer.toString(n)))
                .collect(joining(","));
    }
}
