package dev.sluice.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The JSON Schemas with the plugins' pieces merged in and every {@code $ref} written out. */
final class Schemas {
    /** Where a plugin's jar keeps its piece, which has the shape of the pipeline schema. */
    static final String PLUGIN_PIECE = "META-INF/sluice/pipeline.schema.json";

    static final String PIPELINE_FILE = "pipeline.schema.json";
    static final String PROJECT_FILE = "project.schema.json";

    private final ObjectMapper json = new ObjectMapper();
    private final ObjectNode written;
    private final JsonNode pipeline;
    private final JsonNode project;

    Schemas(ClassLoader plugins) {
        try {
            written = read(bundled(PIPELINE_FILE));
            for (URL piece : Collections.list(plugins.getResources(PLUGIN_PIECE))) {
                json.readerForUpdating(written).readValue(read(piece).traverse(json));
            }
            pipeline = inline(written);
            project = inline(read(bundled(PROJECT_FILE)));
        } catch (IOException e) {
            throw new SluiceException("A plugin's " + PLUGIN_PIECE + " cannot be read: " + e.getMessage(), e);
        }
    }

    JsonNode pipeline() {
        return pipeline;
    }

    JsonNode project() {
        return project;
    }

    /** Writes both files for an editor, the plugins' keys included. */
    void writeTo(Path folder) throws IOException {
        Files.writeString(folder.resolve(PIPELINE_FILE), written.toPrettyString() + "\n");
        Files.writeString(
                folder.resolve(PROJECT_FILE), read(bundled(PROJECT_FILE)).toPrettyString() + "\n");
    }

    /** The keys that a spec may hold under {@code source} only if it has no project file. */
    List<String> connectionKeys() {
        return keys(project.at("/properties/connections/additionalProperties"));
    }

    static List<String> keys(JsonNode schema) {
        return schema.path("properties").properties().stream()
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The schema of the value under {@code key}; not an object if that key is not allowed. */
    static JsonNode child(JsonNode schema, String key) {
        JsonNode named = schema.path("properties").path(key);
        return named.isMissingNode() ? schema.path("additionalProperties") : named;
    }

    /** The text of each element of an array, or of a single value. */
    static List<String> texts(JsonNode values) {
        if (values.isValueNode()) {
            return List.of(values.asText());
        }
        List<String> texts = new ArrayList<>();
        values.forEach(value -> texts.add(value.asText()));
        return texts;
    }

    private JsonNode inline(JsonNode schema) {
        if (!schema.isObject()) {
            return schema;
        }
        ObjectNode copy = json.createObjectNode();
        if (schema.has("$ref")) {
            // Every reference leads into the pipeline schema.
            copy.setAll(
                    (ObjectNode) inline(written.at(schema.path("$ref").asText().replaceFirst("^[^#]*#?", ""))));
        }
        schema.properties().stream()
                .filter(entry -> !entry.getKey().startsWith("$"))
                .forEach(entry -> copy.set(entry.getKey(), inline(entry.getValue())));
        return copy;
    }

    private static URL bundled(String file) {
        return requireNonNull(Schemas.class.getResource("/dev/sluice/schemas/" + file), file);
    }

    private ObjectNode read(URL url) throws IOException {
        try (InputStream in = url.openStream()) {
            return (ObjectNode) json.readTree(in);
        }
    }
}
