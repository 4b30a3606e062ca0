package dev.sluice.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.error.Location;
import dev.sluice.error.SluiceException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a checked file, read as the type that its schema gives it. A value that is absent, or at fault, reads as
 * the schema's default or as empty, so that reading goes on and finds every problem.
 *
 * @param node null if the key is not there
 * @param parentAt where to point if it is not
 * @param needed whether a reference that cannot be looked up is a problem
 */
record Value(@Nullable Node node, Location parentAt, JsonNode schema, Variables variables, boolean needed) {
    static Value of(Node root, JsonNode schema, Variables variables, boolean needed) {
        return new Value(root, root.at(), schema, variables, needed);
    }

    Value get(String key) {
        return at(node == null ? null : node.entries().get(key), Schemas.child(schema, key));
    }

    Value neededIf(boolean isNeeded) {
        return new Value(node, parentAt, schema, variables, isNeeded);
    }

    boolean isSet() {
        return node != null;
    }

    /** Whether it comes from the project file. */
    boolean isInherited() {
        return node != null && node.origin().isProject();
    }

    /** False if it is set, but is at fault or holds a reference that is not set here. */
    boolean isKnown() {
        return node == null || template().flatMap(this::fill).isPresent();
    }

    boolean isMap() {
        return node != null && node.kind() == Node.Kind.MAP;
    }

    Location keyAt() {
        return node == null ? parentAt : node.keyAt();
    }

    Path folder() {
        return requireNonNull(node).origin().folder();
    }

    void reject(String message) {
        variables.problems().reject(requireNonNull(node), message);
    }

    void rejectKey(String message) {
        variables.problems().reject(requireNonNull(node), keyAt(), message);
    }

    /** Reports a missing key, unless this block, or a misspelt key in it, has been reported already. */
    void lacks(String message) {
        Problems problems = variables.problems();
        boolean explained = node != null
                && (problems.isRejected(node)
                        || node.entries().entrySet().stream()
                                .anyMatch(entry ->
                                        !Schemas.child(schema, entry.getKey()).isObject()
                                                && problems.isRejected(entry.getValue())));
        if (!explained) {
            problems.add(keyAt(), message);
        }
    }

    Optional<Template> template() {
        return Optional.ofNullable(node).flatMap(variables::template);
    }

    Optional<String> text() {
        return template()
                .flatMap(this::fill)
                .or(() -> Optional.ofNullable(schema.get("default")).map(JsonNode::asText));
    }

    Optional<Name> name() {
        return text().map(text -> new Name(text, node == null ? parentAt : node.at()));
    }

    Optional<Integer> integer() {
        return text().flatMap(text -> {
            try {
                return Optional.of(Integer.valueOf(text));
            } catch (NumberFormatException e) {
                reject("This must be a whole number.");
                return Optional.empty();
            }
        });
    }

    boolean is(String text) {
        return text().filter(text::equalsIgnoreCase).isPresent();
    }

    <E extends Enum<E>> Optional<E> choice(Class<E> type) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> is(constant.name()))
                .findFirst();
    }

    List<Value> items() {
        return node == null
                ? List.of()
                : node.items().stream()
                        .map(item -> at(item, schema.path("items")))
                        .toList();
    }

    /** A list, or a single name as a list of one. */
    List<Name> names() {
        return Stream.concat(Stream.of(this), items().stream())
                .flatMap(value -> value.name().stream())
                .toList();
    }

    /** The entries of a map, in order, without those that {@code read} finds empty. */
    <T> Map<Name, T> map(Function<Value, Optional<T>> read) {
        Map<Name, T> map = new LinkedHashMap<>();
        keys().forEach(key -> read.apply(get(key)).ifPresent(value -> map.put(new Name(key, get(key).keyAt()), value)));
        return Collections.unmodifiableMap(map);
    }

    Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        map(Value::text).forEach((key, text) -> texts.put(key.text(), text));
        return Collections.unmodifiableMap(texts);
    }

    Set<String> keys() {
        return node == null ? Set.of() : node.entries().keySet();
    }

    JsonNode json() {
        return node == null
                ? JsonNodeFactory.instance.objectNode()
                : new TypedJson(variables, this::fill).of(node, schema);
    }

    private Value at(@Nullable Node child, JsonNode childSchema) {
        return new Value(child, keyAt(), childSchema, variables, needed);
    }

    private Optional<String> fill(Template template) {
        if (!needed) {
            return variables.peek(template);
        }
        try {
            return Optional.of(template.fill(variables.providers()::valueOf));
        } catch (SluiceException e) {
            reject(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }
}
