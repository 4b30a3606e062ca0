package dev.sluice.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lays a spec over the project's defaults. The spec wins, also over a default that only conflicts with it. */
final class Defaults {
    /** By block: a key of the spec, and the default keys that it displaces. */
    private static final Map<String, Map<String, List<String>>> DISPLACES = Map.of(
            "source",
                    Map.of(
                            "table",
                            List.of("query"),
                            "query",
                            List.of("table"),
                            "columns",
                            List.of("exclude"),
                            "exclude",
                            List.of("columns")),
            "sink", Map.of("partitionBy", List.of("clusterBy"), "clusterBy", List.of("partitionBy")),
            "split",
                    Map.of(
                            "predicates",
                            List.of("strategy", "column", "lowerBound", "upperBound"),
                            "lowerBound",
                            List.of("strategy", "predicates"),
                            "upperBound",
                            List.of("strategy", "predicates"),
                            "column",
                            List.of("lowerBound", "upperBound")));

    private Defaults() {}

    static Node apply(Node defaults, Node spec) {
        return merge(defaults, spec, "");
    }

    private static Node merge(Node defaults, Node own, String path) {
        if (defaults.kind() != Node.Kind.MAP || own.kind() != Node.Kind.MAP) {
            return own;
        }
        Map<String, Node> merged = new LinkedHashMap<>(defaults.entries());
        Map<String, List<String>> displaces = DISPLACES.getOrDefault(path, Map.of());
        own.entries()
                .keySet()
                .forEach(key -> displaces.getOrDefault(key, List.of()).forEach(merged::remove));
        own.entries().forEach((key, value) -> {
            Node inherited = defaults.entries().get(key);
            // Not deeper down: "email: null" under "mask" must not take a mask away.
            if (inherited != null && value.isNull() && !value.text().isEmpty() && !path.contains(".")) {
                merged.remove(key);
            } else {
                merged.put(
                        key,
                        inherited == null ? value : merge(inherited, value, path.isEmpty() ? key : path + "." + key));
            }
        });
        return own.with(merged);
    }
}
