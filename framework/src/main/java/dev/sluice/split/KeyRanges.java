package dev.sluice.split;

import static java.util.stream.Collectors.joining;

import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The ranges between ascending bounds. The first and last are open, and the first also takes the NULLs. */
record KeyRanges(List<SourceColumn> columns, Sql sql) {
    /** Each bound has a value for each column. */
    List<String> between(List<List<String>> bounds) {
        if (bounds.isEmpty()) {
            return List.of(Splits.EVERY_ROW);
        }
        List<SourceColumn> nullable =
                columns.stream().filter(SourceColumn::nullable).toList();
        String orNull = nullable.stream()
                .map(column -> " OR " + column.sql() + " IS NULL")
                .collect(joining());
        // A comparison of several columns can be decided before it comes to the one that is NULL.
        String notNull = columns.size() == 1
                ? ""
                : nullable.stream()
                        .map(column -> " AND " + column.sql() + " IS NOT NULL")
                        .collect(joining());
        List<String> ranges = new ArrayList<>(List.of(compare("<", bounds.get(0)) + orNull));
        for (int i = 0; i < bounds.size(); i++) {
            String below = i + 1 < bounds.size() ? " AND " + compare("<", bounds.get(i + 1)) : "";
            ranges.add(compare(">=", bounds.get(i)) + below + notNull);
        }
        return ranges;
    }

    private String compare(String operator, List<String> bound) {
        List<String> names = columns.stream().map(SourceColumn::sql).toList();
        List<String> values = IntStream.range(0, columns.size())
                .mapToObj(i -> sql.literal(columns.get(i), bound.get(i)))
                .toList();
        int last = names.size() - 1;
        if (last > 0 && sql.comparesRows()) {
            return "(" + String.join(", ", names) + ") " + operator + " (" + String.join(", ", values) + ")";
        }
        String condition = names.get(last) + " " + operator + " " + values.get(last);
        for (int i = last - 1; i >= 0; i--) {
            String name = names.get(i);
            condition = "(" + name + " " + operator.charAt(0) + " " + values.get(i) + " OR (" + name + " = "
                    + values.get(i) + " AND " + condition + "))";
        }
        return condition;
    }
}
