package dev.sluice.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.error.Nearest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Says what a key that the schema does not know was probably meant to be. */
final class UnknownKey {
    private static final Map<String, String> SPARK_OPTIONS = Map.ofEntries(
            Map.entry("dbtable", "use 'source.table', or 'source.query' for a subquery"),
            Map.entry("partitioncolumn", "use 'split.column'"),
            Map.entry("fetchsize", "use the connection's 'fetchSize'"),
            Map.entry("driver", "remove it, as the URL chooses the driver"),
            Map.entry("preparequery", "start 'source.query' with the WITH clause"),
            Map.entry("pushdownpredicate", "use 'source.where', which always runs in the database"),
            Map.entry("mergeschema", "use 'sink.onSchemaChange'"),
            Map.entry("overwriteschema", "run once with --full-refresh"),
            Map.entry("savemode", "use 'sink.mode'"));

    private UnknownKey() {}

    /** The key stands in the block at {@code path}, whose schema is {@code block}. */
    static String explain(String key, String path, JsonNode block, JsonNode root) {
        String unknown = "Unknown key '" + key + "'" + (path.isEmpty() ? "." : " under '" + path + "'.");
        List<String> valid = Schemas.keys(block);
        if (key.equals("passwordCommand")) {
            return "'passwordCommand' may stand only under a connection in the project file.";
        }
        if (key.contains("\u00A0")) {
            return unknown + " It holds a no-break space. Type a plain one.";
        }
        if (valid.stream().noneMatch(key::equalsIgnoreCase)) {
            String ours = SPARK_OPTIONS.get(key.toLowerCase(Locale.ROOT));
            if (ours != null) {
                return unknown + " That is Spark's name: " + ours + ".";
            }
            List<String> homes = homes(key, "", root).toList();
            if (!homes.isEmpty()
                    && valid.stream().noneMatch(name -> key.equals(name + "s") || name.equals(key + "s"))) {
                return unknown + " Did you mean " + String.join(" or ", homes) + "?";
            }
        }
        return unknown + (key.contains(":") ? " Put a space after the colon." : Nearest.hint(key, valid));
    }

    private static Stream<String> homes(String key, String prefix, JsonNode schema) {
        return Schemas.keys(schema).stream()
                .flatMap(name -> name.equalsIgnoreCase(key)
                        ? Stream.of("'" + prefix + name + "'")
                        : homes(key, prefix + name + ".", Schemas.child(schema, name)));
    }
}
