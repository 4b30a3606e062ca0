package dev.sluice.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.hash.Hashing;
import dev.sluice.source.Source;
import dev.sluice.source.SourceColumn;
import dev.sluice.spec.Name;
import dev.sluice.spec.Pipeline;
import dev.sluice.storage.Json;
import dev.sluice.type.Field;
import dev.sluice.watermark.WatermarkRules;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of a spec that decide what a row should be. If one changes, rows that are already loaded may be wrong. */
final class Definition {
    private Definition() {}

    /** A digest of each part, by the name that a message gives it. */
    static Map<String, String> of(Subject subject, Source source) {
        Pipeline pipeline = subject.pipeline();
        WatermarkRules watermark = subject.watermark();
        Function<Name, String> column = name -> subject.table().column(name).name();
        // A project's connection may move to another host, as at a failover, and still be the same database.
        String database = pipeline.connection().name() == null
                ? source.endpoint().toString()
                : source.endpoint().toString().replaceFirst("//[^/]*", "");
        Map<String, Object> parts = new TreeMap<>();
        parts.put(
                "source",
                List.of(
                        requireNonNullElse(pipeline.connection().name(), ""),
                        database,
                        compact(subject.table().from())));
        parts.put(
                "filter (source.where)",
                subject.rows().conditions().stream().map(Definition::compact).toList());
        parts.put(
                "columns",
                List.of(
                        sorted(pipeline.source().columns(), column),
                        sorted(pipeline.source().exclude(), column)));
        parts.put(
                "key",
                subject.mode().matchesByKey()
                        ? subject.key().sources().stream()
                                .map(SourceColumn::name)
                                .sorted()
                                .toList()
                        : List.of());
        parts.put(
                "watermark",
                List.of(
                        subject.stampColumns().stream().map(SourceColumn::name).toList(),
                        watermark == null || watermark.initial() == null
                                ? ""
                                : watermark.stamp().axis().print(watermark.initial())));
        parts.put("types (customSchema)", entries(pipeline.customSchema(), column));
        parts.put(
                "transform",
                List.of(
                        entries(pipeline.transform().mask(), column),
                        entries(pipeline.transform().rename(), column),
                        entries(pipeline.transform().add(), Name::text)));
        parts.put("mask key", subject.maskKey());
        parts.put(
                "sink.mode",
                List.of(
                        pipeline.sink().mode().text(),
                        subject.mode().ownColumns(pipeline.sink()).stream()
                                .map(Field::name)
                                .toList()));
        Map<String, String> digests = new TreeMap<>();
        parts.forEach((name, value) -> digests.put(name, digest(Json.write(value))));
        return digests;
    }

    static String digest(String text) {
        return Hashing.sha256().hashString("sluice:" + text, UTF_8).toString().substring(0, 16);
    }

    /** Indenting SQL anew is no edit; white space within quotes is. */
    private static String compact(String sql) {
        return Pattern.compile("('[^']*'|\"[^\"]*\"|--[^\\n]*\\n)|\\s+")
                .matcher(sql.strip())
                .replaceAll(match -> match.group(1) == null ? " " : Matcher.quoteReplacement(match.group(1)));
    }

    private static List<String> sorted(List<Name> names, Function<Name, String> resolve) {
        return names.stream().map(resolve).sorted().toList();
    }

    private static Map<String, String> entries(Map<Name, ?> written, Function<Name, String> resolve) {
        Map<String, String> entries = new TreeMap<>();
        written.forEach((name, value) -> entries.put(resolve.apply(name), compact(value.toString())));
        return entries;
    }
}
