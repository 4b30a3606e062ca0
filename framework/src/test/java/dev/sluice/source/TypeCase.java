package dev.sluice.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.sluice.storage.Storage;
import dev.sluice.testing.Printed;
import java.util.List;
import java.util.stream.Stream;

/**
 * One line of a table of type cases: {@code source type | Delta type | value | value ...}. An indented line goes on.
 *
 * <p>A Delta type after {@code as} is asked for in {@code customSchema}. A value is SQL. What must arrive follows
 * {@code =>}, as {@link Printed} spells it, unless it is the literal's own text; after {@code => !} stands a part of the
 * error with which the run must stop.
 */
record TypeCase(String declared, String delta, boolean isCustom, List<Sample> samples) {
    record Sample(String sql, String expected) {
        static final Sample NULL = new Sample("NULL", Printed.NULL);

        static Sample parse(String cell) {
            List<String> sides = Splitter.on(" =>").trimResults().splitToList(cell);
            String sql = sides.get(0);
            return new Sample(
                    sql,
                    sides.size() > 1
                            ? sides.get(1)
                            : sql.replaceFirst("^N?'(.*)'$", "$1").replace("''", "'"));
        }

        boolean isRefused() {
            return expected.startsWith("!");
        }
    }

    static List<TypeCase> read(String... resources) {
        return Stream.of(resources)
                .map(name -> Storage.get(
                        () -> Resources.toString(Resources.getResource(TypeCase.class, name + ".txt"), UTF_8)))
                .flatMap(text -> text.replaceAll("\n +", " ").lines())
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(TypeCase::parse)
                .toList();
    }

    private static TypeCase parse(String line) {
        List<String> cells = Splitter.on(" | ").trimResults().splitToList(line);
        return new TypeCase(
                cells.get(0),
                cells.get(1).replaceFirst("^as ", ""),
                cells.get(1).startsWith("as "),
                cells.stream().skip(2).map(Sample::parse).toList());
    }

    List<Sample> accepted() {
        return samples.stream().filter(sample -> !sample.isRefused()).toList();
    }

    /** The accepted samples, and then NULL for ever. */
    Sample sample(int index) {
        return index < accepted().size() ? accepted().get(index) : Sample.NULL;
    }

    @Override
    public String toString() {
        return declared + (isCustom ? " as " + delta : "");
    }
}
