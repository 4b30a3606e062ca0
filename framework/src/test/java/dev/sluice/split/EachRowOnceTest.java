package dev.sluice.split;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.sluice.testing.Kind;
import dev.sluice.testing.Lab;
import dev.sluice.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A seeded property: whatever the strategy, the key's type, its spread and its NULLs, every row is loaded once. */
class EachRowOnceTest {
    private static final int ROWS = 400;

    /** {@code value} makes a key from the integer {@code x}, which lies between 0 and a million. */
    private record KeyType(String declared, String value, boolean measurable) {}

    private static final List<KeyType> POSTGRES_TYPES = List.of(
            new KeyType("bigint", "(x - 500000) * 9000000000000", true),
            new KeyType("smallint", "x / 31", true),
            new KeyType("numeric", "x / 7.0", true),
            new KeyType("numeric(12,4)", "(x - 300) / 1000.0", true),
            new KeyType("float8", "CASE WHEN x % 50 = 1 THEN 'NaN' ELSE x / 3.0::float8 END", true),
            new KeyType("real", "x / 3.0", true),
            new KeyType("date", "CASE WHEN x % 50 = 1 THEN 'infinity' ELSE date '1500-01-01' + x::int END", true),
            new KeyType("timestamp", "timestamp '2021-03-28' + x * interval '0.010001 s'", true),
            new KeyType("timestamptz", "timestamptz '2021-10-31 00:00Z' + x * interval '0.030001 s'", true),
            new KeyType("text", "translate(md5(x::text), 'abc01', 'Aé''\\ ')", false),
            new KeyType("char(9)", "x::text", false),
            new KeyType("uuid", "md5(x::text)::uuid", false),
            new KeyType("bytea", "decode(md5(x::text), 'hex')", false),
            new KeyType("boolean", "x % 2 = 0", false),
            new KeyType("time", "time '00:00' + x * interval '0.08 s'", false));

    private static final List<KeyType> MARIADB_TYPES = List.of(
            new KeyType("bigint", "(x - 500000) * 9000000000000", true),
            new KeyType("bigint unsigned", "18446744073709551615 - x", true),
            new KeyType("decimal(65,30)", "(x - 300) / 7", true),
            new KeyType("double", "x / 3e0", true),
            new KeyType("float", "x / 3e0", false),
            new KeyType("date", "IF(x % 50 = 1, '0000-00-00', DATE '1500-01-01' + INTERVAL x DAY)", true),
            new KeyType("datetime(6)", "TIMESTAMP '2021-03-28 00:00:00' + INTERVAL x * 10001 MICROSECOND", true),
            new KeyType("timestamp(3) NULL", "TIMESTAMP '2021-10-31 00:00:00' + INTERVAL x * 30000 MICROSECOND", true),
            new KeyType("varchar(40)", "replace(replace(replace(md5(x), 'a', 'É'), 'b', ''''), '0', '\\\\')", false),
            new KeyType("varchar(40) CHARACTER SET latin1", "replace(md5(x), 'a', 'Ö')", false),
            new KeyType("varbinary(16)", "unhex(md5(x))", false),
            new KeyType("uuid", "concat(left(md5(x), 12), '1', mid(md5(x), 14, 3), '8', right(md5(x), 15))", false),
            new KeyType("enum('z','a','m')", "1 + x % 3", false),
            new KeyType("time", "sec_to_time(x - 500000)", false));

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void everyRowIsLoadedOnce(Kind kind) {
        Random random = new Random(Long.getLong("seed", 1));
        TestDatabase db = kind.newDatabase();
        int round = 0;
        for (KeyType type : kind == Kind.POSTGRES ? POSTGRES_TYPES : MARIADB_TYPES) {
            String table = "t" + round;
            db.execute(
                    "CREATE TABLE %s (id int PRIMARY KEY, k %s, small int)".formatted(table, type.declared()),
                    "INSERT INTO %s SELECT id, CASE WHEN x IS NOT NULL THEN %s END, nullif(id %% 4, 0) FROM (%s) numbers"
                            .formatted(table, type.value(), numbers(random)));
            for (String strategy : strategies(type, random)) {
                String split = "split: {%s, numPartitions: %s}".formatted(strategy, 2 + random.nextInt(5));
                Lab lab = new Lab(db, folder.resolve("round" + round++)).spec("source: {table: " + table + "}", split);
                assertThatCode(() -> {
                            lab.run();
                            lab.assertEqualsSource(table, "id");
                        })
                        .as("%s with %s", type.declared(), split)
                        .doesNotThrowAnyException();
            }
        }
    }

    private static List<String> strategies(KeyType type, Random random) {
        List<String> others = List.of("strategy: hash, column: k", "column: [small, k]", "column: [k, small]");
        return List.of(
                type.measurable() && random.nextBoolean() ? "strategy: range, column: k" : "column: k",
                others.get(random.nextInt(others.size())));
    }

    /** Even, crowded near zero, or a few values many times over; with no NULLs, some or most. */
    private static String numbers(Random random) {
        double power = List.of(1.0, 1.0, 6.0).get(random.nextInt(3));
        int grain = List.of(1, 1, 250_000).get(random.nextInt(3));
        double nulls = List.of(0.0, 0.1, 0.9).get(random.nextInt(3));
        return IntStream.range(0, ROWS)
                .mapToObj(id -> {
                    long x = (long) (Math.pow(random.nextDouble(), power) * 1_000_000) / grain * grain;
                    return "SELECT " + id + " AS id, " + (id > 1 && random.nextDouble() < nulls ? "NULL" : x) + " AS x";
                })
                .collect(joining(" UNION ALL "));
    }
}
