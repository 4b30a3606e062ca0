package dev.sluice.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.Pipelines.Pipeline;
import dev.sluice.source.TypeCase.Sample;
import dev.sluice.testing.Printed;
import dev.sluice.type.DeltaType;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PostgresTest extends DialectContract {
    @Override
    Origin open(Path folder) {
        Origin origin = Origin.postgres();
        origin.execute(
                "CREATE TYPE mood AS ENUM ('sad', 'so, so', 'NULL', 'glad')",
                "CREATE TYPE pair AS (a int, b text)",
                "CREATE DOMAIN price AS numeric(8,2)",
                "CREATE DOMAIN net_price AS price",
                "CREATE DOMAIN tags AS text[]",
                // A session must not inherit how the database prints values.
                """
            DO $$ DECLARE setting text; BEGIN
              FOREACH setting IN ARRAY ARRAY['DateStyle = ''SQL, DMY''', 'IntervalStyle = iso_8601', 'extra_float_digits = -3', 'bytea_output = escape', 'standard_conforming_strings = off'] LOOP
                EXECUTE format('ALTER ROLE %I SET %s', current_database() || '_reader', setting);
              END LOOP;
            END $$""");
        return origin;
    }

    /** Each plain case is also tried as an array. */
    @Override
    List<TypeCase> cases() {
        List<TypeCase> listed = TypeCase.read("postgres", "conversions");
        return Stream.concat(
                        listed.stream(),
                        listed.stream()
                                .filter(type -> !type.isCustom()
                                        && !type.delta().startsWith("array")
                                        && !type.declared().matches("int2vector|oidvector")
                                        && !type.accepted().isEmpty())
                                .map(PostgresTest::arrayOf))
                .toList();
    }

    private static TypeCase arrayOf(TypeCase element) {
        List<Sample> elements = Stream.concat(element.accepted().stream(), Stream.of(Sample.NULL))
                .toList();
        Sample full = new Sample(
                elements.stream()
                        .map(sample -> "(" + sample.sql() + ")::" + element.declared())
                        .collect(joining(", ", "ARRAY[", "]")),
                Printed.of(elements.stream().map(Sample::expected).toList()));
        return new TypeCase(
                element.declared() + "[]",
                "array<" + element.delta() + ">",
                false,
                List.of(full, new Sample("'{}'", "[]")));
    }

    @Test
    void theCasesCoverEveryBuiltInType() {
        String covered = cases().stream()
                .map(type -> "'" + type.declared() + "'::regtype")
                .collect(joining(", "));
        try (Session session = origin().session()) {
            assertThat(session.rows("""
                SELECT typname FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace AND typtype IN ('b', 'r', 'm')
                AND typinput <> 'array_in'::regproc AND oid NOT IN (%s)""".formatted(covered))).isEmpty();
        }
    }

    @Test
    void binaryCopyAgreesWithTheDatabasesOwnText() {
        RandomCases random = new RandomCases(origin().dialect().sql(), value -> true)
                .addUuids()
                .addDecimals(40, 38);
        for (String declared : List.of("boolean", "smallint", "int", "bigint", "real", "decimal(38,9)", "date")) {
            addWithArray(random, declared, DeltaType.parse(declared).orElseThrow());
        }
        addWithArray(random, "float8", DeltaType.DOUBLE);
        addWithArray(random, "text", DeltaType.STRING);
        addWithArray(random, "bytea", DeltaType.BINARY);
        addWithArray(random, "timestamp", DeltaType.TIMESTAMP_NTZ);
        addWithArray(random, "timestamptz", DeltaType.TIMESTAMP);
        assertBothReadersDeliver(random.cases());
    }

    private static void addWithArray(RandomCases random, String declared, DeltaType type) {
        random.add(declared, type).add(declared + "[]", DeltaType.arrayOf(type));
    }

    @Test
    void partitionedTablesAndMaterializedViewsLoad() {
        origin().execute(
                        "CREATE TABLE parted (id int PRIMARY KEY) PARTITION BY RANGE (id)",
                        "CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (2)",
                        "CREATE TABLE high PARTITION OF parted DEFAULT",
                        "INSERT INTO parted VALUES (1), (2), (3)",
                        "CREATE MATERIALIZED VIEW stored AS SELECT * FROM parted");
        for (String table : List.of("parted", "stored")) {
            Pipeline pipeline =
                    pipelines().spec(table, "source: {table: public." + table + "}", "split: {numPartitions: 2}");
            pipeline.run();
            assertThat(pipeline.rows()).containsExactlyInAnyOrder(List.of("1"), List.of("2"), List.of("3"));
        }
    }

    @Test
    void namesThatDifferOnlyByCaseNeedARename() {
        origin().execute("CREATE TABLE skus (\"Sku\" int, sku int)", "INSERT INTO skus VALUES (1, 2)");
        assertThat(pipelines().spec("skus", "source: {table: skus}").error()).contains("'Sku' and 'sku'", "rename");

        Pipeline renamed = pipelines().spec("skus", "source: {table: skus}", "transform: {rename: {sku: lower}}");
        renamed.run();
        assertThat(renamed.columns()).containsExactly("Sku", "lower");
        assertThat(renamed.rows()).containsExactly(List.of("1", "2"));
    }

    @Test
    void namesThatSparkKeepsForItselfLoadAndMerge() {
        origin().execute(
                        "CREATE TABLE own (id int PRIMARY KEY, _metadata text, held int, arrived int, count int)",
                        "INSERT INTO own VALUES (1, 'a', 1, 1, 1), (2, 'b', 2, 2, 2)");
        Pipeline pipeline = pipelines().spec("own", "source: {table: own}", "sink: {mode: merge}");
        pipeline.run();
        origin().execute("UPDATE own SET _metadata = 'c' WHERE id = 2");
        assertThat(pipeline.run().rows().updated()).isOne();
        assertThat(pipeline.rows().stream().map(row -> row.get(1))).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void unconstrainedDecimalTypesEveryBareNumericAndNeverRounds(@TempDir Path folder) {
        origin().execute(
                        "CREATE TABLE bare (id int PRIMARY KEY, a numeric, b numeric, c numeric(40,1))",
                        "INSERT INTO bare VALUES (1, 1.5, 1e-22, 1)");
        Pipelines typed = new Pipelines(origin(), folder, "unconstrainedDecimal: 'decimal(38,10)'");
        assertThat(typed.spec("bare", "source: {table: bare}").error())
                .contains("Column 'b', in the row with id=1", "would be rounded by decimal(38,10)");

        Pipeline pipeline = typed.spec("bare", "source: {table: bare}", "customSchema: b STRING");
        pipeline.run();
        assertThat(pipeline.types()).containsExactly("int", "decimal(38,10)", "string", "string");
        assertThat(pipeline.rows()).containsExactly(List.of("1", "1.5000000000", "0.0000000000000000000001", "1.0"));
    }

    @Test
    void theWayOutOfAnErrorCanBePasted() {
        origin().execute("CREATE TABLE nan (id int, \"a: b\" numeric(7,3))", "INSERT INTO nan VALUES (7, 'NaN')");
        String[] spec = {"source: {table: nan}", "transform: {rename: {'a: b': ab}}", ""};
        String error = pipelines().spec("nan", spec).error();
        assertThat(error).contains("in the row with id=7");

        spec[2] = StringUtils.substringBetween(error, "`");
        Pipeline mended = pipelines().spec("nan", spec);
        mended.run();
        assertThat(mended.rows()).containsExactly(List.of("7", "NaN"));
    }

    /** A new database, relabelled while it is still empty. */
    private static Origin encodedAs(String encoding) {
        Origin origin = Origin.postgres();
        origin.execute("UPDATE pg_database SET encoding = pg_char_to_encoding('" + encoding
                + "') WHERE datname = current_database()");
        return origin;
    }

    @ParameterizedTest
    @MethodSource("readers")
    void aDatabaseWithoutAnEncodingNamesTheRowThatIsNotUtf8(String reader, @TempDir Path folder) {
        Origin origin = encodedAs("SQL_ASCII");
        origin.execute(
                "CREATE TABLE notes (id int PRIMARY KEY, body text, code char(3), amount numeric, tags text[])",
                "INSERT INTO notes VALUES (1, 'größe', 'a', 1.50, '{ü}'), (2, E'\\366', NULL, NULL, NULL)");
        Pipelines pipelines = Pipelines.in(folder, origin);
        String source = "source: {table: notes, reader: " + reader;
        assertThat(pipelines.spec("notes", source + "}").error())
                .contains("Column 'body', in the row with id=2", "customSchema: {body: binary}");

        Pipeline bytes = pipelines.spec("notes", source + "}", "customSchema: {body: binary}");
        bytes.run();
        assertThat(bytes.rows()).contains(List.of("2", "0xf6", Printed.NULL, Printed.NULL, Printed.NULL));

        Pipeline valid = pipelines.spec("valid", source + ", where: id = 1}");
        valid.run();
        assertThat(valid.rows()).containsExactly(List.of("1", "größe", "a  ", "1.50", Printed.of(List.of("ü"))));
    }

    @Test
    void aByteThatTheEncodingLacksStopsTheRun(@TempDir Path folder) {
        Origin origin = encodedAs("WIN1252");
        origin.execute("CREATE TABLE notes AS SELECT E'\\201'::text AS body");
        assertThat(Pipelines.in(folder, origin)
                        .spec("notes", "source: {table: notes}")
                        .error())
                .contains("0x81", "source.exclude");
    }

    @Test
    void aFilterOnTheSinkFindsNaN() {
        origin().execute("CREATE TABLE floats AS SELECT unnest('{1, NaN, -2}'::float8[]) AS x");
        Pipeline pipeline = pipelines().spec("floats", "source: {table: floats}");
        pipeline.run();
        assertThat(Stream.of("x = double('NaN')", "x > 5", "x < 0")
                        .map(filter -> pipeline.inSpark()
                                .filter(filter)
                                .collectAsList()
                                .size()))
                .containsOnly(1);
    }
}
