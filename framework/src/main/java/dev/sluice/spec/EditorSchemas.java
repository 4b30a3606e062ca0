package dev.sluice.spec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Makes the comment that tells an editor where a file's JSON Schema is, and puts the schemas there if need be. */
public final class EditorSchemas {
    private static final String OWN_FOLDER = ".sluice";

    private EditorSchemas() {}

    public static String lineForSpecsIn(Path folder) throws IOException {
        return line(folder, Schemas.PIPELINE_FILE);
    }

    public static String lineForProjectIn(Path folder) throws IOException {
        return line(folder, Schemas.PROJECT_FILE);
    }

    private static String line(Path folder, String file) throws IOException {
        Path from = folder.toAbsolutePath().normalize();
        Path schemas = Stream.iterate(from, Objects::nonNull, Path::getParent)
                .flatMap(parent -> Stream.of(parent.resolve(OWN_FOLDER), parent.resolve("schemas")))
                .filter(candidate -> Files.exists(candidate.resolve(file)))
                .findFirst()
                .orElse(from.resolve(OWN_FOLDER));
        if (!Files.exists(schemas.resolve(file))) {
            Files.createDirectories(schemas);
            new Schemas(Thread.currentThread().getContextClassLoader()).writeTo(schemas);
        }
        return "# yaml-language-server: $schema=" + from.relativize(schemas.resolve(file));
    }
}
