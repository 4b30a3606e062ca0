package dev.sluice.discover;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.report.Figures;
import dev.sluice.source.Catalog;
import dev.sluice.source.ColumnType;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Table;
import dev.sluice.spec.SpecLoader;
import dev.sluice.type.DeltaType;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of one table's first spec. It runs as it is; what is only a suggestion is a comment. */
final class Draft {
    private final Catalog.Entry entry;
    private final Table table;
    private final SpecLoader.Destination destination;
    private final JsonNode defaults;

    Draft(Catalog.Entry entry, Table table, SpecLoader.Destination destination) {
        this.entry = entry;
        this.table = table;
        this.destination = destination;
        this.defaults = destination.defaults();
    }

    /** Without a key, changed rows could not be merged. */
    Optional<SourceColumn> watermark() {
        return table.primaryKey().isEmpty()
                ? Optional.empty()
                : table.columns().stream()
                        .filter(this::isDefaultWatermark)
                        .findFirst()
                        .or(() -> ColumnHints.watermark(table));
    }

    String yaml() {
        return Stream.of(heading(), source(), watermarkBlock(), customSchema(), transform(), sink())
                .filter(block -> !block.isEmpty())
                .collect(joining("\n"));
    }

    private String heading() {
        String rows = table.estimatedRows() > 0 ? "About " + Figures.count(table.estimatedRows(), "row") + ". " : "";
        return "# " + rows
                + (table.primaryKey().isEmpty() ? "No primary key." : "Primary key: " + list(table.primaryKey()) + ".");
    }

    private String source() {
        String connection = String.valueOf(destination.connection().name());
        return "source:\n"
                + (defaults.at("/source/connection").asText().equals(connection)
                        ? ""
                        : "  connection: " + value(connection) + "\n")
                + "  table: " + value(entry.toString()) + "\n";
    }

    private String watermarkBlock() {
        if (watermark().isEmpty()) {
            String why = table.primaryKey().isEmpty()
                    ? "# With no key, each run copies the whole table. To merge, name sink.primaryKey and a watermark.\n"
                    : "# No column looks like the time of a row's last change, so each run copies the whole table.\n";
            return why + (defaults.at("/watermark/column").isMissingNode() ? "" : "watermark: null\n");
        }
        SourceColumn column = watermark().get();
        if (isDefaultWatermark(column)) {
            return "";
        }
        return (ColumnHints.isRowVersion(column)
                        ? "# The database raises this rowversion with every change of a row.\n"
                        : "# By its name and type, this is the time of a row's last change. Check that every update sets it.\n")
                + (table.hasIndexOn(column) ? "" : "# It has no index, so each run scans the table.\n")
                + "# Rows deleted in the source stay in the sink, unless sink.onDelete says otherwise.\n"
                + "watermark:\n  column: " + value(column.name()) + "\n";
    }

    private boolean isDefaultWatermark(SourceColumn column) {
        return defaults.at("/watermark/column").asText().equalsIgnoreCase(column.name());
    }

    private String customSchema() {
        boolean unconstrainedIsText =
                destination.connection().unconstrainedDecimal().equals(DeltaType.STRING);
        String lines = table.columns().stream()
                .filter(column -> column.type().has(ColumnType.Trait.WIDE_DECIMAL)
                        || (unconstrainedIsText && column.type().has(ColumnType.Trait.UNCONSTRAINED_DECIMAL)))
                .map(column -> "#   " + key(column.name()) + ": "
                        + (column.type().delta().element() == null ? "decimal(38,10)" : "array<decimal(38,10)>") + "\n")
                .collect(joining());
        return lines.isEmpty()
                ? ""
                : "# These numbers arrive as exact text, as no decimal is sure to hold them. If one does, say so:\n# customSchema:\n"
                        + lines;
    }

    private String transform() {
        String renames = renames();
        List<String> personal = ColumnHints.personal(table);
        if (personal.isEmpty()) {
            return renames.isEmpty() ? "" : "transform:\n" + renames;
        }
        String masks = personal.stream()
                .map(column -> "#     " + key(column) + ": "
                        + (destination.hasMaskKey() || table.primaryKey().contains(column) ? "hash" : "redact") + "\n")
                .collect(joining());
        return "# Likely personal data. Mask it, or leave it out with source.exclude.\n"
                + (renames.isEmpty() ? "# " : "") + "transform:\n#   mask:\n" + masks + renames;
    }

    private String renames() {
        Set<String> taken = table.columns().stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        Set<String> seen = new HashSet<>();
        StringBuilder lines = new StringBuilder();
        for (SourceColumn column : table.columns()) {
            if (!seen.add(column.name().toLowerCase(Locale.ROOT))) {
                int number = 2;
                while (!taken.add((column.name() + "_" + number).toLowerCase(Locale.ROOT))) {
                    number++;
                }
                lines.append("    " + key(column.name()) + ": " + value(column.name() + "_" + number) + "\n");
            }
        }
        return lines.isEmpty() ? "" : "  rename: # Delta does not tell names apart by case\n" + lines;
    }

    private String sink() {
        boolean supplied = Stream.of("/sink/path", "/sink/table")
                .anyMatch(key -> defaults.at(key).asText().contains("${name}"));
        boolean needsKey = table.primaryKey().isEmpty()
                && Set.of("merge", "scd2").contains(defaults.at("/sink/mode").asText());
        String keys = (supplied ? "" : "  path: ../lake/${name}\n") + (needsKey ? "  mode: overwrite\n" : "");
        return keys.isEmpty() ? "" : "sink:\n" + keys;
    }

    private static String list(List<String> names) {
        return names.stream().map(Draft::key).collect(joining(", "));
    }

    private static String value(String text) {
        return key(text.replace("${", "$${"));
    }

    /** A JSON string is YAML too, once the characters that YAML takes as line breaks or refuses are escaped. */
    private static String key(String text) {
        if (text.matches("(?i)(?!(null|true|false)$)[\\p{L}_][\\p{L}\\p{N}_.]*")) {
            return text;
        }
        return Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]")
                .matcher(TextNode.valueOf(text).toString())
                .replaceAll(
                        odd -> "\\\\u" + HexFormat.of().toHexDigits(odd.group().charAt(0)));
    }
}
