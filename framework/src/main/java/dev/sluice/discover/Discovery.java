package dev.sluice.discover;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.sluice.error.Nearest;
import dev.sluice.error.SluiceException;
import dev.sluice.source.Catalog;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Table;
import dev.sluice.spec.EditorSchemas;
import dev.sluice.spec.SpecLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks tables, and writes a spec for each that has none. */
public final class Discovery {
    private final Session session;
    private final Catalog catalog;
    private final SpecLoader.Destination destination;
    private final Path folder;

    public Discovery(Session session, SpecLoader.Destination destination, Path folder) {
        this.session = session;
        this.catalog = session.endpoint().dialect().catalog();
        this.destination = destination;
        this.folder = folder;
    }

    public List<Discovered> write(List<String> patterns) {
        List<Catalog.Entry> all = catalog.list(session).stream()
                .sorted(Comparator.comparing(Catalog.Entry::toString))
                .toList();
        Set<Catalog.Entry> chosen = patterns.stream()
                .flatMap(pattern -> matching(pattern.strip(), all).stream())
                .collect(toSet());
        try {
            Files.createDirectories(folder);
            String editorLine = EditorSchemas.lineForSpecsIn(folder);
            List<Discovered> found = new ArrayList<>();
            for (Map.Entry<Catalog.Entry, String> named : names(all).entrySet()) {
                if (chosen.contains(named.getKey())) {
                    found.add(write(named.getKey(), named.getValue(), editorLine));
                }
            }
            return found;
        } catch (IOException e) {
            throw new SluiceException(
                    "Cannot write to " + folder + " (" + e + "). Check the path and its permissions.", e);
        }
    }

    private Discovered write(Catalog.Entry entry, String name, String editorLine) throws IOException {
        Path file = folder.resolve(name + ".yaml");
        for (Path existing : List.of(file, folder.resolve(name + ".yml"))) {
            if (Files.exists(existing)) {
                return new Discovered(
                        name, entry.toString(), existing.toString(), Discovered.Status.KEPT, null, List.of(), null);
            }
        }
        Table table;
        try {
            table = catalog.describe(session, entry);
        } catch (SluiceException e) {
            return new Discovered(
                    name, entry.toString(), file.toString(), Discovered.Status.FAILED, null, List.of(), e.getMessage());
        }
        Draft draft = new Draft(entry, table, destination);
        Files.writeString(file, editorLine + "\n" + draft.yaml(), StandardOpenOption.CREATE_NEW);
        return new Discovered(
                name,
                entry.toString(),
                file.toString(),
                Discovered.Status.WRITTEN,
                draft.watermark().map(SourceColumn::name).orElse(null),
                ColumnHints.personal(table),
                null);
    }

    private List<Catalog.Entry> matching(String pattern, List<Catalog.Entry> all) {
        Predicate<String> fits = Pattern.compile(
                        Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(joining(".*")),
                        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
        List<Catalog.Entry> matches = all.stream()
                .filter(entry -> entry.kind() == Table.Kind.TABLE || !pattern.contains("*"))
                .filter(entry -> fits.test(entry.toString()) || fits.test(entry.name()))
                .toList();
        if (matches.isEmpty()) {
            throw new SluiceException("No table in " + session.endpoint() + " matches '" + pattern
                    + "'. Check the name, and that the connection's user may see it."
                    + Nearest.hint(
                            pattern, all.stream().map(Catalog.Entry::toString).toList()));
        }
        return matches;
    }

    /** A name for every table, chosen or not, so that {@code --tables} does not change which file a table gets. */
    private static Map<Catalog.Entry, String> names(List<Catalog.Entry> all) {
        Map<String, Set<String>> schemasByName = all.stream()
                .collect(Collectors.groupingBy(
                        entry -> fileName(entry.name()),
                        Collectors.mapping(entry -> String.valueOf(entry.schema()), toSet())));
        Set<String> taken = new HashSet<>(Set.of("sluice"));
        Map<Catalog.Entry, String> names = new LinkedHashMap<>();
        for (Catalog.Entry entry : all) {
            boolean inSeveralSchemas =
                    requireNonNull(schemasByName.get(fileName(entry.name()))).size() > 1;
            String base = fileName(inSeveralSchemas ? entry.toString() : entry.name());
            String name = base;
            for (int number = 2; !taken.add(name); number++) {
                name = base + "_" + number;
            }
            names.put(entry, name);
        }
        return names;
    }

    /** In lower case, since some file systems do not tell cases apart. */
    private static String fileName(String table) {
        return table.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_]+", "_");
    }
}
