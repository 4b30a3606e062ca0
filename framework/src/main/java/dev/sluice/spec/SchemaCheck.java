package dev.sluice.spec;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sluice.error.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Holds a file's nodes against a JSON Schema, and words each finding for the person who wrote the file. */
final class SchemaCheck {
    private static final Map<String, String> TYPE_WORDS = Map.of(
            "string",
            "text",
            "object",
            "a map of keys",
            "array",
            "a list",
            "integer",
            "a whole number",
            "number",
            "a number",
            "boolean",
            "true or false");

    private final JsonNode root;
    private final Schema compiled;

    SchemaCheck(JsonNode schema) {
        this.root = schema;
        this.compiled =
                SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(schema);
    }

    void check(Node document, Variables variables) {
        TypedJson typed = new TypedJson(variables, variables::peek);
        for (Error error : compiled.validate(typed.of(document, root))) {
            Node value = document;
            JsonNode schema = root;
            List<String> path = new ArrayList<>();
            for (int i = 0; i < error.getInstanceLocation().getNameCount(); i++) {
                if (error.getInstanceLocation().getElement(i) instanceof Integer index) {
                    value = value.items().get(index);
                    schema = schema.path("items");
                } else {
                    String key = error.getInstanceLocation().getName(i);
                    value = value.get(key).orElseThrow();
                    schema = Schemas.child(schema, key);
                    path.add(key);
                }
            }
            if (!typed.isUnknown(value)) {
                report(error, value, schema, String.join(".", path), variables.problems());
            }
        }
    }

    private void report(Error error, Node value, JsonNode schema, String path, Problems problems) {
        String keyword = error.getKeyword();
        if (keyword.equals("additionalProperties")) {
            Node unknown = value.get(error.getProperty()).orElseThrow();
            problems.reject(unknown, unknown.keyAt(), UnknownKey.explain(error.getProperty(), path, schema, root));
        } else if (keyword.equals("required")) {
            problems.add(value.keyAt(), "'" + path + "' needs the key '" + error.getProperty() + "'.");
        } else if (value.isNull()) {
            problems.reject(
                    value,
                    value.keyAt(),
                    "'" + path + "' has no value. Give it one, or remove the key."
                            + (path.matches(".*\\.\\s*\\d+\\)>?")
                                    ? " Inside { }, put quotes around a type with a comma."
                                    : ""));
        } else {
            problems.reject(value, "'" + path + "' " + demand(error, value, schema));
        }
    }

    /** Quotes no free text back, since a misplaced value may be a password. */
    private static String demand(Error error, Node value, JsonNode schema) {
        return switch (error.getKeyword()) {
            case "type" ->
                "must be "
                        + Schemas.texts(schema.path("type")).stream()
                                .map(type -> TYPE_WORDS.getOrDefault(type, type))
                                .collect(joining(" or "))
                        + ".";
            case "enum" -> {
                List<String> choices = Schemas.texts(schema.path("enum"));
                yield "must be one of " + String.join(", ", choices) + "." + Nearest.hint(value.text(), choices);
            }
            case "pattern" ->
                schema.has("examples")
                        ? "must look like " + String.join(" or ", Schemas.texts(schema.path("examples"))) + ". "
                                + schema.path("description").asText()
                        : "must match " + schema.path("pattern").asText() + ".";
            case "minimum" -> "must be at least " + schema.path("minimum") + ".";
            case "maximum" -> "must be at most " + schema.path("maximum") + ".";
            case "minLength", "minItems" -> "is empty or too short. Fill it in, or remove the key.";
            case "uniqueItems" -> "lists a value twice.";
            default -> "is not valid: " + error.getMessage();
        };
    }
}
