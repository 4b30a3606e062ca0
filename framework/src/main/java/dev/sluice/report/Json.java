package dev.sluice.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.error.Secrets;
import java.util.stream.IntStream;

/** Reports as JSON. Secrets are taken out of each text before it is escaped, so that the result stays JSON. */
public final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Json() {}

    public static String line(Object report) {
        return scrubbed(MAPPER.valueToTree(report)).toString();
    }

    private static JsonNode scrubbed(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(entry -> entry.setValue(scrubbed(entry.getValue())));
        } else if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(i -> array.set(i, scrubbed(array.get(i))));
        }
        return node.isTextual() ? JsonNodeFactory.instance.textNode(Secrets.scrub(node.asText())) : node;
    }
}
