package dev.sluice.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Turns nodes into JSON. A scalar is a number or a boolean only where the schema does not take text. */
final class TypedJson {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d{1,18}");
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d{1,3})?");

    private final Variables variables;
    private final Function<Template, Optional<String>> lookUp;
    private final Set<Node> unknown = Collections.newSetFromMap(new IdentityHashMap<>());

    TypedJson(Variables variables, Function<Template, Optional<String>> lookUp) {
        this.variables = variables;
        this.lookUp = lookUp;
    }

    JsonNode of(Node value, JsonNode schema) {
        if (value.kind() == Node.Kind.MAP) {
            ObjectNode object = JSON.objectNode();
            value.entries()
                    .forEach((key, entry) ->
                            object.set(key, entry.isNull() ? JSON.nullNode() : of(entry, Schemas.child(schema, key))));
            return object;
        }
        if (value.kind() == Node.Kind.LIST) {
            ArrayNode array = JSON.arrayNode();
            value.items().forEach(item -> array.add(of(item, schema.path("items"))));
            return array;
        }
        Optional<String> text = variables.template(value).flatMap(lookUp);
        if (text.isEmpty()) {
            unknown.add(value);
        }
        return scalar(text.orElse(value.text()), Schemas.texts(schema.path("type")));
    }

    /** Whether the value's JSON is a stand-in, because a reference in it could not be looked up. */
    boolean isUnknown(Node value) {
        return unknown.contains(value);
    }

    private static JsonNode scalar(String text, List<String> types) {
        if (types.contains("string")) {
            return JSON.textNode(text);
        }
        if (types.contains("boolean") && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return JSON.booleanNode(Boolean.parseBoolean(text));
        }
        if ((types.contains("integer") || types.contains("number"))
                && INTEGER.matcher(text).matches()) {
            return JSON.numberNode(Long.parseLong(text));
        }
        return types.contains("number") && NUMBER.matcher(text).matches()
                ? JSON.numberNode(new BigDecimal(text))
                : JSON.textNode(text);
    }
}
