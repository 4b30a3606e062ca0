package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The checkout under test, and what Maven has built in it. */
final class Checkout {
    static final Path HOME = Path.of("").toAbsolutePath().getParent();
    static final Path TARGET = HOME.resolve("framework/target");

    private Checkout() {}

    /** A file that {@code mvn package} makes. */
    static Path packaged(String name) {
        Path file = TARGET.resolve(name);
        assertThat(file).as("bin/test --slow packages before it tests").exists();
        return file;
    }

    /** The libraries that a Spark installation has. */
    static List<Path> sparkJars() throws IOException {
        List<String> shipped = libraries("shipped");
        return libraries("classpath").stream()
                .filter(library -> !shipped.contains(library) || library.startsWith("lib/guava-"))
                .map(TARGET::resolve)
                .toList();
    }

    private static List<String> libraries(String list) throws IOException {
        return List.of(Files.readString(TARGET.resolve(list)).split(":"));
    }
}
