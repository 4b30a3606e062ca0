package dev.sluice.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A source table with a column for each type case, after the key {@code id} and the watermark {@code ts}. */
record CaseTable(DialectContract contract, String name, List<TypeCase> cases) {
    /** Enough rows for every sample, and one of NULLs. */
    int height() {
        return 1 + cases.stream().mapToInt(type -> type.accepted().size()).max().orElseThrow();
    }

    static String column(int index) {
        return "v" + index;
    }

    void create() {
        String columns = IntStream.range(0, cases.size())
                .mapToObj(i -> column(i) + " " + cases.get(i).declared())
                .collect(joining(", "));
        contract.origin()
                .execute("CREATE TABLE " + name + " (id int NOT NULL PRIMARY KEY, ts " + contract.localTimeType() + ", "
                        + columns + ")");
    }

    /** Adds a row for each id of a range; {@code sampleOfId} says which sample of each case it holds. */
    void insert(int fromId, int toId, String stamp, IntUnaryOperator sampleOfId) {
        contract.origin()
                .execute(IntStream.range(fromId, toId)
                        .mapToObj(id -> cases.stream()
                                .map(type ->
                                        type.sample(sampleOfId.applyAsInt(id)).sql())
                                .collect(joining(
                                        ", ",
                                        "INSERT INTO " + name + " VALUES (" + id + ", " + contract.localTime(stamp)
                                                + ", ",
                                        ")")))
                        .toList());
    }

    String customSchema() {
        return IntStream.range(0, cases.size())
                .filter(i -> cases.get(i).isCustom())
                .mapToObj(i -> column(i) + ": '" + cases.get(i).delta() + "'")
                .collect(joining(", ", "customSchema: {", "}"));
    }

    void assertArrived(Pipelines.Pipeline pipeline, int rows, IntUnaryOperator sampleOfId) {
        List<String> types = pipeline.types();
        List<List<String>> arrived = pipeline.rows();
        assertThat(arrived.stream().map(row -> Integer.valueOf(row.get(0))))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, rows).boxed().toList());
        Set<String> faults = new LinkedHashSet<>();
        for (int i = 0; i < cases.size(); i++) {
            TypeCase type = cases.get(i);
            if (!types.get(i + 2).equals(type.delta())) {
                faults.add(type + " became " + types.get(i + 2));
            }
            for (List<String> row : arrived) {
                TypeCase.Sample sample = type.sample(sampleOfId.applyAsInt(Integer.parseInt(row.get(0))));
                if (!row.get(i + 2).equals(sample.expected())) {
                    faults.add(type + " " + sample.sql() + " arrived as " + row.get(i + 2));
                }
            }
        }
        assertThat(faults).isEmpty();
    }
}
