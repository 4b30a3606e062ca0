package dev.sluice.source;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some rows of a table or query: what follows FROM, and the conditions that all hold. */
public record Selection(String from, List<String> conditions) implements Serializable {
    public static Selection all(String from) {
        return new Selection(from, List.of());
    }

    public Selection where(@Nullable String condition) {
        return condition == null
                ? this
                : new Selection(
                        from,
                        Stream.concat(conditions.stream(), Stream.of(condition)).toList());
    }

    public String select(String columns) {
        String where =
                conditions.stream().map(condition -> "(" + condition + ")").collect(joining(" AND "));
        return "SELECT " + columns + " FROM " + from + (where.isEmpty() ? "" : " WHERE " + where);
    }

    public long count(Session session) {
        return session.number(select("COUNT(*)"));
    }

    public static String anyOf(Collection<String> conditions) {
        return conditions.size() == 1
                ? conditions.iterator().next()
                : conditions.stream().map(condition -> "(" + condition + ")").collect(joining(" OR "));
    }
}
