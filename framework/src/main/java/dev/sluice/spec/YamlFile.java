package dev.sluice.spec;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Location;
import dev.sluice.error.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads one file into nodes. It works on the parser's events, so that it can stop at a limit before building more. */
final class YamlFile {
    static final int MAX_BYTES = 1 << 20;
    static final int MAX_DEPTH = 20;
    /** Each alias counts as all the values that it stands for. */
    static final int MAX_VALUES = 50_000;

    private static final LoadSettings SETTINGS = LoadSettings.builder().build();

    private static final Pattern MISPLACED_NO_BREAK_SPACE = Pattern.compile(" *(-|\\w+:)?\u00A0");

    private record Anchored(Node node, int values, int height) {}

    private final String file;
    private final Node.Origin origin;
    private final Iterator<Event> events;
    private final Problems problems;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;

    private YamlFile(String file, Node.Origin origin, Iterator<Event> events, Problems problems) {
        this.file = file;
        this.origin = origin;
        this.events = events;
        this.problems = problems;
    }

    /** Throws if the file cannot be read to its end; lesser faults go to {@code problems}. */
    static Node read(Path path, boolean isProject, Problems problems) {
        Location start = new Location(path.toString(), 1, 1);
        if (!Files.isRegularFile(path)) {
            throw new InvalidSpecException(start, "There is no such file. Check the path.");
        }
        Node.Origin origin =
                new Node.Origin(requireNonNull(path.toAbsolutePath().normalize().getParent()), isProject);
        try (InputStream in = Files.newInputStream(path)) {
            if (Files.size(path) > MAX_BYTES) {
                throw new InvalidSpecException(start, "The file is larger than the limit of 1 MiB.");
            }
            Iterator<Event> events = new Parse(SETTINGS).parseInputStream(in).iterator();
            return new YamlFile(start.file(), origin, events, problems).document(start);
        } catch (IOException e) {
            throw new InvalidSpecException(start, "The file cannot be read. Check its permissions. (" + e + ")");
        } catch (MarkedYamlEngineException e) {
            throw new InvalidSpecException(List.of(noBreakSpace(path)
                    .orElseGet(() -> new Problem(locate(start.file(), e.getProblemMark()), explain(e)))));
        } catch (YamlEngineException e) {
            throw new InvalidSpecException(
                    start,
                    e.getCause() instanceof CharacterCodingException
                            ? "The file is not UTF-8 text. Save it as UTF-8."
                            : "This is not YAML: " + e.getMessage() + ".");
        }
    }

    /** Text from a web page has these, and the parser then stumbles only further on. */
    private static Optional<Problem> noBreakSpace(Path path) {
        try {
            List<String> lines = Files.readAllLines(path);
            return IntStream.range(0, lines.size())
                    .filter(line ->
                            MISPLACED_NO_BREAK_SPACE.matcher(lines.get(line)).lookingAt())
                    .boxed()
                    .findFirst()
                    .map(line -> new Problem(
                            new Location(
                                    path.toString(), line + 1, lines.get(line).indexOf('\u00A0') + 1),
                            "This is a no-break space, which YAML does not take for a space. Type a plain one."));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Leaves out the parser's excerpt of the file, which might hold a password. */
    private static String explain(MarkedYamlEngineException e) {
        String problem = e.getProblem();
        if (problem.contains("(TAB)")) {
            return "A tab cannot indent YAML. Use spaces.";
        }
        if (problem.contains("'`'")) {
            return "YAML cannot start a value with a backtick. Remove a ``` line that came with copied text, or put quotes around the value.";
        }
        String context = e.getContext() == null || e.getContext().isEmpty() ? "" : " " + e.getContext();
        return "This is not valid YAML" + context + ": " + problem + "."
                + (context.contains("flow")
                        ? " Inside { } and [ ], put quotes around a value that holds ${...}, a comma or a bracket."
                        : " Check the indentation, and put quotes around a value that holds ': ' or starts with a symbol.");
    }

    private Node document(Location start) {
        events.next();
        Node root = events.next().getEventId() == Event.ID.DocumentStart
                ? node(events.next(), 0)
                : Node.scalar(origin, start, "", true);
        if (root.isNull()) {
            if (origin.isProject()) {
                return Node.map(origin, start, Map.of());
            }
            throw new InvalidSpecException(start, "The file is empty. A spec needs at least 'source' and 'sink'.");
        }
        events.next();
        Event after = events.next();
        if (after.getEventId() == Event.ID.DocumentStart) {
            throw new InvalidSpecException(
                    locate(file, after.getStartMark()),
                    "A second YAML document starts here. Give it a file of its own.");
        }
        if (root.kind() != Node.Kind.MAP) {
            throw new InvalidSpecException(root.at(), "The file must be a map of keys, each written as 'key: value'.");
        }
        return root;
    }

    private Node node(Event event, int depth) {
        Location at = locate(file, event.getStartMark());
        if (event instanceof AliasEvent alias) {
            Anchored target = anchors.get(alias.getAlias().getValue());
            if (target == null) {
                throw new InvalidSpecException(
                        at, "No anchor before this alias has its name. Put quotes around text that starts with *.");
            }
            count(at, target.values(), depth + target.height());
            return target.node();
        }
        int before = values;
        count(at, 1, depth);
        Node node;
        if (event instanceof ScalarEvent scalar) {
            node = Node.scalar(origin, at, scalar.getValue(), scalar.isPlain());
        } else {
            node = event.getEventId() == Event.ID.SequenceStart ? list(at, depth) : map(at, depth);
        }
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor -> anchors.put(anchor.getValue(), new Anchored(node, values - before, height(node))));
        return node;
    }

    private Node list(Location at, int depth) {
        List<Node> items = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.SequenceEnd; next = events.next()) {
            items.add(node(next, depth + 1));
        }
        return Node.list(origin, at, items);
    }

    private Node map(Location at, int depth) {
        Map<String, Node> entries = new LinkedHashMap<>();
        List<Node> merged = new ArrayList<>();
        for (Event next = events.next(); next.getEventId() != Event.ID.MappingEnd; next = events.next()) {
            Node key = node(next, depth + 1);
            Node value = node(events.next(), depth + 1).under(key.at());
            if (key.kind() != Node.Kind.SCALAR) {
                problems.add(key.at(), "A key must be text. Put quotes around it.");
            } else if (key.plain() && key.text().equals("<<")) {
                merged.addAll(value.kind() == Node.Kind.LIST ? value.items() : List.of(value));
            } else {
                Node first = entries.putIfAbsent(key.text(), value);
                if (first != null) {
                    problems.add(
                            key.at(),
                            "The key '" + key.text() + "' is repeated; it first stands on line "
                                    + first.keyAt().line() + ". Keep one.");
                }
            }
        }
        for (Node other : merged) {
            if (other.kind() != Node.Kind.MAP) {
                problems.add(other.keyAt(), "Only a map can be merged in with '<<'.");
            }
            other.entries().forEach(entries::putIfAbsent);
        }
        return Node.map(origin, at, entries);
    }

    private void count(Location at, int more, int depth) {
        values += more;
        if (depth > MAX_DEPTH) {
            throw new InvalidSpecException(at, "Values are nested deeper than the limit of " + MAX_DEPTH + " levels.");
        }
        if (values > MAX_VALUES) {
            throw new InvalidSpecException(
                    at,
                    "With its aliases written out, the file holds more than the limit of " + MAX_VALUES + " values.");
        }
    }

    private static int height(Node node) {
        return Stream.concat(node.items().stream(), node.entries().values().stream())
                .mapToInt(child -> height(child) + 1)
                .max()
                .orElse(0);
    }

    private static Location locate(String file, Optional<Mark> mark) {
        return mark.map(at -> new Location(file, at.getLine() + 1, at.getColumn() + 1))
                .orElse(new Location(file, 1, 1));
    }
}
