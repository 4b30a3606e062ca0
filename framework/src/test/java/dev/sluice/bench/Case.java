package dev.sluice.bench;

import dev.sluice.testing.TestDatabase;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One kind of work to time: a load of {@code tables} tables or, given a change, a merge after it. */
record Case(String name, Shape shape, long rows, int tables, Optional<Change> change) {
    private static final int SMALL_TABLES = 50;
    private static final int SMALL_TABLE_ROWS = 1_000;
    private static final int GROWTH_MERGE_ROWS = 10_000;

    /** The rows that are updated between the first load and the timed run. */
    record Change(String where) {
        static final Change NONE = new Change("false");
        static final Change SCATTERED = new Change("id % 100 = 37");

        void applyTo(TestDatabase source, Case work) {
            source.execute(
                    "UPDATE %s SET status = 'RETURNED', amount = amount + 1, updated_at = clock_timestamp() WHERE %s"
                            .formatted(work.tableNames().get(0), where),
                    "VACUUM ANALYZE",
                    "CHECKPOINT");
        }
    }

    /** The cases that each name on the command line stands for. */
    static Map<String, List<Case>> byName(long rows) {
        Map<String, List<Case>> cases = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(Shape.values()).map(shape -> load(shape, shape.rows(rows))),
                        Stream.of(
                                merge("merge-recent", rows, new Change("id > " + (rows - rows / 100))),
                                merge("merge-scattered", rows, Change.SCATTERED),
                                merge("unchanged", rows, Change.NONE),
                                new Case(
                                        "small-tables",
                                        Shape.ORDERS,
                                        SMALL_TABLE_ROWS,
                                        SMALL_TABLES,
                                        Optional.empty())))
                .forEach(each -> cases.put(each.name(), List.of(each)));
        cases.put(
                "growth",
                Stream.of(rows * 3 / 10, rows, rows * 3)
                        .flatMap(size -> Stream.of(
                                load(Shape.ORDERS, size),
                                merge("merge-10000", size, new Change("id > " + (size - GROWTH_MERGE_ROWS))),
                                merge("unchanged", size, Change.NONE)))
                        .toList());
        return cases;
    }

    static Case load(Shape shape, long rows) {
        String name = shape == Shape.ORDERS ? "full" : shape.name().toLowerCase(Locale.ROOT);
        return new Case(name, shape, rows, 1, Optional.empty());
    }

    private static Case merge(String name, long rows, Change change) {
        return new Case(name, Shape.ORDERS, rows, 1, Optional.of(change));
    }

    /** Cases that read the same data share a database. */
    String databaseName() {
        return "%s_%s_%s".formatted(shape.name().toLowerCase(Locale.ROOT), tables, rows);
    }

    List<String> tableNames() {
        return IntStream.rangeClosed(1, tables).mapToObj(n -> "table" + n).toList();
    }
}
