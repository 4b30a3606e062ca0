package dev.sluice.spec;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/** Writes a spec, and perhaps a project file, into a folder and loads it. */
final class Specs {
    static final String SHOP = "connections:\n  shop: {url: 'jdbc:h2:mem:shop'}\n";
    static final String MINIMAL = "source: {connection: shop, table: t}\nsink: {path: out}\n";

    private final Path folder;
    private final Map<String, String> env = new HashMap<>();

    Specs(Path folder) {
        this.folder = folder;
    }

    Specs env(String name, String value) {
        env.put(name, value);
        return this;
    }

    Specs project(String yaml) {
        write("sluice.yaml", yaml);
        return this;
    }

    Path write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Pipeline load(String yaml) {
        return new SpecLoader(env).load(write("orders.yaml", yaml));
    }

    /** Each problem, with the folder left out. */
    List<String> problems(String yaml) {
        return shorten(
                Assertions.catchThrowableOfType(InvalidSpecException.class, () -> load(yaml)).problems().stream());
    }

    List<String> validate() {
        return shorten(new SpecLoader(env)
                .loadAll(List.of(folder), SpecLoader.Needs.NOTHING).stream().flatMap(spec -> spec.problems().stream()));
    }

    private List<String> shorten(Stream<Problem> problems) {
        return problems.map(problem -> problem.toString().replace(folder + "/", ""))
                .toList();
    }
}
