package dev.sluice.source;

import static dev.sluice.source.Pipelines.yaml;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.sluice.report.RunReport;
import dev.sluice.source.Pipelines.Pipeline;
import dev.sluice.watermark.Fingerprints;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every dialect must do. A database's test names its server and its table of type cases, and adds what is its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DialectContract {
    /** The night on which Berlin, the zone of the tests' JVM, skips this hour. */
    private static final String SKIPPED = "2021-03-28 02:30:00";

    private static final String LATER = "2021-03-28 02:40:00";
    private static final AtomicInteger TABLES = new AtomicInteger();

    private Origin origin;
    private Pipelines pipelines;

    /** An empty database, with whatever the type cases need. */
    abstract Origin open(Path folder);

    abstract List<TypeCase> cases();

    String localTimeType() {
        return "timestamp";
    }

    String localTime(String text) {
        return "'" + text + "'";
    }

    List<String> awkwardNames() {
        return List.of(
                "group",
                "Line No",
                "mass (kg)",
                "v1.2",
                "größe",
                "名前",
                "it's",
                "a\"b",
                "a`b",
                "[a]b",
                "{} %s ?",
                "x; -- \\",
                "c1");
    }

    @BeforeAll
    void openDatabase(@TempDir Path folder) {
        origin = open(folder);
        pipelines = Pipelines.in(folder, origin);
    }

    Origin origin() {
        return origin;
    }

    Pipelines pipelines() {
        return pipelines;
    }

    Stream<String> readers() {
        return origin.dialect().directReader().isPresent() ? Stream.of("direct", "spark") : Stream.of("auto");
    }

    private CaseTable create(List<TypeCase> cases) {
        CaseTable table = new CaseTable(this, "cases" + TABLES.incrementAndGet(), cases);
        table.create();
        return table;
    }

    @ParameterizedTest
    @MethodSource("readers")
    void everyValueArrivesExactlyAfterALoadAndAMerge(String reader) {
        CaseTable table = create(cases());
        int height = table.height();
        table.insert(0, 2 * height, SKIPPED, id -> id % height);
        Pipeline pipeline = pipelines.spec(
                table.name(),
                "source: {table: " + table.name() + ", reader: " + reader + "}",
                "watermark: {column: ts}",
                "split: {strategy: " + (reader.equals("direct") ? "range" : "hash") + ", numPartitions: 2}",
                table.customSchema());
        pipeline.run();
        table.assertArrived(pipeline, 2 * height, id -> id % height);

        // The first third of the rows is read again and stays; the second changes; the last is new.
        IntUnaryOperator moved = id -> (id + id / height) % height;
        origin.execute("DELETE FROM " + table.name() + " WHERE id >= " + height);
        table.insert(height, 3 * height, LATER, moved);
        RunReport.Rows merged = pipeline.run().rows();
        assertThat(List.of(merged.inserted(), merged.updated())).containsOnly((long) height);
        table.assertArrived(pipeline, 3 * height, moved);
        assertThat(pipeline.rows().stream().map(row -> row.get(1))).containsOnly(SKIPPED, LATER);
    }

    /** Spark's reader takes the database's own text, and the direct one decodes its protocol. */
    void assertBothReadersDeliver(List<TypeCase> cases) {
        CaseTable table = create(cases);
        table.insert(0, table.height(), SKIPPED, id -> id);
        readers().forEach(reader -> {
            Pipeline pipeline = pipelines.spec(
                    table.name() + reader, "source: {table: " + table.name() + ", reader: " + reader + "}");
            pipeline.run();
            table.assertArrived(pipeline, table.height(), id -> id);
        });
    }

    @Test
    void aQueryAndAViewHaveTheTypesOfTheirTable() {
        CaseTable table = create(cases());
        table.insert(0, table.height(), SKIPPED, id -> id);
        String view = table.name() + "_view";
        origin.execute("CREATE VIEW " + view + " AS SELECT * FROM " + table.name());
        for (String source : List.of("query: SELECT * FROM " + table.name(), "table: " + view)) {
            Pipeline pipeline =
                    pipelines.spec(view + source.charAt(0), "source: {" + source + "}", table.customSchema());
            pipeline.run();
            table.assertArrived(pipeline, table.height(), id -> id);
        }
    }

    @Test
    void aValueThatCannotArriveExactlyStopsTheRunAndIsNamed() {
        for (TypeCase type : cases()) {
            for (TypeCase.Sample sample :
                    type.samples().stream().filter(TypeCase.Sample::isRefused).toList()) {
                CaseTable table = create(List.of(new TypeCase(
                        type.declared(),
                        type.delta(),
                        type.isCustom(),
                        List.of(new TypeCase.Sample(sample.sql(), "")))));
                table.insert(41, 43, SKIPPED, id -> 42 - id);
                // A conversion starts from the same text in both readers.
                readers()
                        .limit(type.isCustom() ? 1 : 2)
                        .forEach(reader -> assertThat(pipelines
                                        .spec(
                                                table.name(),
                                                "source: {table: " + table.name() + ", reader: " + reader + "}",
                                                table.customSchema())
                                        .error())
                                .as("%s %s by %s", type, sample.sql(), reader)
                                .containsIgnoringCase("Column 'v0', in the row with id=42")
                                .contains(sample.expected().substring(1), "customSchema"));
            }
        }
    }

    @Test
    void everyOrderedValueComesBackAsALiteralOfItsType() {
        CaseTable cases =
                create(cases().stream().filter(type -> !type.isCustom()).toList());
        cases.insert(0, cases.height(), SKIPPED, id -> id);
        try (Session session = origin.session()) {
            Table table = Origin.describe(session, cases.name());
            Selection all = Selection.all(table.from());
            for (SourceColumn column :
                    table.columns().subList(2, table.columns().size())) {
                if (column.type().axis() != Axis.NONE) {
                    assertBoundsKeepTheirOrder(session, all.where(column.sql() + " IS NOT NULL"), column);
                }
                session.sql()
                        .hash(column)
                        .ifPresent(hash -> assertThat(all.where(column.sql() + " IS NOT NULL")
                                        .where("COALESCE(" + hash + ", -1) < 0")
                                        .count(session))
                                .as("bad hashes of %s", column.type().name())
                                .isZero());
            }
        }
    }

    private static void assertBoundsKeepTheirOrder(Session session, Selection rows, SourceColumn column) {
        List<TextRow> bounds = session.rows(rows.select(column.bound() + " AS bound") + " ORDER BY " + column.sql());
        for (int i = 0; i < bounds.size(); i++) {
            if (column.type().bound().endsWith(", NULL)")
                    && bounds.get(i).optional(0).isEmpty()) {
                continue; // Text in a legacy character set that no literal gives back is never a bound.
            }
            String literal = session.sql().literal(column, bounds.get(i).text(0));
            assertThat(rows.where(column.sql() + " < " + literal).count(session))
                    .as("%s below %s", column.type().name(), literal)
                    .isLessThanOrEqualTo(i);
            assertThat(rows.where(column.sql() + " <= " + literal).count(session))
                    .as("%s up to %s", column.type().name(), literal)
                    .isGreaterThan(i);
        }
    }

    @Test
    void aFingerprintTellsEveryTwoValuesApart() {
        CaseTable cases =
                create(cases().stream().filter(type -> !type.isCustom()).toList());
        cases.insert(0, cases.height(), SKIPPED, id -> id);
        try (Session session = origin.session()) {
            Table table = Origin.describe(session, cases.name());
            for (int i = 0; i < cases.cases().size(); i++) {
                TypeCase type = cases.cases().get(i);
                Fingerprints fingerprints =
                        new Fingerprints(List.of(table.columns().get(i + 2)), "");
                assertThat(IntStream.rangeClosed(0, type.accepted().size())
                                .mapToObj(id -> fingerprints.of(
                                        session, Selection.all(table.from()).where("id = " + id)))
                                .distinct()
                                .count())
                        .as("%s", type)
                        .isGreaterThanOrEqualTo(
                                IntStream.rangeClosed(0, type.accepted().size())
                                        .mapToObj(id -> type.sample(id).expected())
                                        .distinct()
                                        .count());
            }
        }
    }

    @Test
    void theCatalogAndTheSqlDoWhatTheEngineExpects() {
        origin.execute(
                "CREATE TABLE pairs (a int NOT NULL, b int NOT NULL, c int, PRIMARY KEY (b, a))",
                "CREATE INDEX pairs_c ON pairs (c)",
                "INSERT INTO pairs VALUES (-7, 1, NULL)",
                "INSERT INTO pairs VALUES (2, 2, 2147483647)",
                "INSERT INTO pairs VALUES (3, 2, 2147483647)");
        try (Session session = origin.session()) {
            Sql sql = session.sql();
            Table table = Origin.describe(session, "pairs");
            List<SourceColumn> columns = table.columns();
            Selection all = Selection.all(table.from());
            assertThat(table.primaryKey())
                    .containsExactly(columns.get(1).name(), columns.get(0).name());
            assertThat(columns).extracting(SourceColumn::nullable).containsExactly(false, false, true);
            assertThat(columns).extracting(table::hasIndexOn).containsExactly(false, true, true);
            assertThat(origin.dialect().catalog().list(session))
                    .anyMatch(entry -> entry.name().equalsIgnoreCase("pairs"));

            assertThat(session.firstRows(all.select("a") + " ORDER BY a", 2))
                    .extracting(row -> row.number(0))
                    .containsExactly(-7L, 2L);
            assertThat(session.number(all.where("b = 1").select(sql.mod("a", 4))))
                    .isEqualTo(-3);
            assertThat(session.number(all.select(sql.sum("c")))).isEqualTo(2L * Integer.MAX_VALUE);
            sql.sample(table, all, 1)
                    .ifPresent(sample -> assertThat(sample.count(session)).isEqualTo(3));
            sql.keyHash(columns)
                    .ifPresent(hash -> assertThat(
                                    session.number(all.where("b = 1").select(hash)))
                            .isEqualTo(Long.parseLong(DigestUtils.md5Hex("-7|1").substring(0, 7), 16)));
            sql.clockQuery()
                    .ifPresent(clock -> assertThat(Axis.INSTANT
                                    .position(session.value(clock).orElseThrow())
                                    .longValue())
                            .isBetween(
                                    Instant.now().getEpochSecond() - 1800,
                                    Instant.now().getEpochSecond() + 1800));
        }
    }

    @Test
    void aSessionChangesNothing() {
        origin.execute("CREATE TABLE kept (id int)", "INSERT INTO kept VALUES (1)");
        try (Session session = origin.session()) {
            // A database that has no read-only sessions takes the statement, and must undo it.
            session.execute("DELETE FROM kept");
        } catch (SourceException refused) {
            assertThat(refused).hasMessageFindingMatch("(?i)read.?only|denied");
        }
        try (Session session = origin.session()) {
            assertThat(Selection.all("kept").count(session)).isOne();
        }
    }

    @Test
    void anyNamesServeTogetherAsKeySplitColumnsAndWatermark() {
        assertLoadsAndMerges(awkwardNames(), "auto");
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("awkwardNames")
    void anyNameServesAloneThroughSparksReader(String name) {
        assertLoadsAndMerges(List.of(name), "spark");
    }

    private void assertLoadsAndMerges(List<String> names, String reader) {
        String id = "names" + TABLES.incrementAndGet();
        String name = id + " o'f. Größe";
        String table = origin.quote(name);
        String value = origin.quote("select");
        String key = names.stream().map(origin::quote).collect(joining(", "));
        IntFunction<String> insert =
                row -> "INSERT INTO " + table + " VALUES (" + (row + ", ").repeat(names.size()) + "0)";
        origin.execute(
                "CREATE TABLE " + table + " ("
                        + names.stream()
                                .map(column -> origin.quote(column) + " int NOT NULL, ")
                                .collect(joining()) + value + " int, PRIMARY KEY (" + key + "))",
                insert.apply(1),
                insert.apply(2),
                insert.apply(3));
        String listed = names.stream().map(Pipelines::yaml).toList().toString();
        Pipeline pipeline = pipelines.spec(
                id,
                "source: {table: " + yaml(name) + ", reader: " + reader + "}",
                "watermark: {column: " + listed + ", lookback: 10}",
                "split: {strategy: quantile, numPartitions: 2, column: " + listed + "}");
        assertThat(pipeline.run().splits()).hasSize(2);

        origin.execute(
                insert.apply(4),
                "UPDATE " + table + " SET " + value + " = 9 WHERE " + origin.quote(names.get(0)) + " = 2");
        pipeline.run();
        assertThat(pipeline.columns()).containsExactlyElementsOf(Iterables.concat(names, List.of("select")));
        assertThat(pipeline.rows().stream().map(row -> String.join("", row)))
                .containsExactlyInAnyOrderElementsOf(Stream.of("1", "2", "3", "4")
                        .map(row -> row.repeat(names.size()) + (row.equals("2") ? 9 : 0))
                        .toList());
    }
}
