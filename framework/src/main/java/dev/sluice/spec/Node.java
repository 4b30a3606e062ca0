package dev.sluice.spec;

import dev.sluice.error.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A YAML value with its place. A scalar keeps the text as written: only the schema says what type it has.
 *
 * @param keyAt where its key stands; for a value without one, the same as {@code at}
 * @param plain whether a scalar was written without quotes
 */
record Node(
        Kind kind,
        Origin origin,
        Location keyAt,
        Location at,
        String text,
        boolean plain,
        List<Node> items,
        Map<String, Node> entries) {
    enum Kind {
        SCALAR,
        LIST,
        MAP
    }

    /** The file that a value comes from, by its absolute folder. */
    record Origin(Path folder, boolean isProject) {}

    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    static Node scalar(Origin origin, Location at, String text, boolean plain) {
        return new Node(Kind.SCALAR, origin, at, at, text, plain, List.of(), Map.of());
    }

    static Node list(Origin origin, Location at, List<Node> items) {
        return new Node(Kind.LIST, origin, at, at, "", false, items, Map.of());
    }

    static Node map(Origin origin, Location at, Map<String, Node> entries) {
        return new Node(Kind.MAP, origin, at, at, "", false, List.of(), entries);
    }

    Node under(Location key) {
        return new Node(kind, origin, key, at, text, plain, items, entries);
    }

    Node with(Map<String, Node> replaced) {
        return new Node(kind, origin, keyAt, at, text, plain, items, replaced);
    }

    boolean isNull() {
        return plain && NULLS.contains(text);
    }

    Optional<Node> get(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    /** The entries of the map under {@code key}; none if there is no such map. */
    Map<String, Node> entriesOf(String key) {
        return get(key).map(Node::entries).orElse(Map.of());
    }
}
