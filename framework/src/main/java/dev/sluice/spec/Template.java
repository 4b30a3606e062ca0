package dev.sluice.spec;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A string value whose variables are filled in, and whose references are still to be looked up. What a reference gives
 * is never searched for more of them.
 *
 * @param text holds a {@link #HOLE} for each of {@code references}
 */
record Template(String text, List<Reference> references) {
    static final char HOLE = '\0';

    /** {@code ${provider:key:-fallback}}, written in a file in {@code folder}. */
    record Reference(String provider, String key, @Nullable String fallback, Path folder) {
        boolean readsSameAs(Reference other) {
            return provider.equals(other.provider)
                    && (provider.equals("file")
                            ? folder.resolve(key)
                                    .normalize()
                                    .equals(other.folder.resolve(other.key).normalize())
                            : key.equals(other.key));
        }
    }

    String fill(Function<Reference, String> values) {
        StringBuilder filled = new StringBuilder();
        int from = 0;
        for (Reference reference : references) {
            int hole = text.indexOf(HOLE, from);
            filled.append(text, from, hole).append(values.apply(reference));
            from = hole + 1;
        }
        return filled.append(text, from, text.length()).toString();
    }

    /** The parts that stand where {@code place} finds its first group. */
    List<Template> partsAt(Pattern place) {
        return place.matcher(text)
                .results()
                .map(match -> new Template(
                        match.group(1), references.subList(holesBefore(match.start(1)), holesBefore(match.end(1)))))
                .toList();
    }

    /** Whether any of the value is written in the file itself, if only as a fallback. */
    boolean hasLiteral() {
        return !fill(reference -> requireNonNullElse(reference.fallback(), "")).isEmpty();
    }

    private int holesBefore(int end) {
        return (int) text.chars().limit(end).filter(c -> c == HOLE).count();
    }
}
