package dev.sluice.spec;

import dev.sluice.error.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project file as it was read, or the lack of one.
 *
 * @param secrets the references that its passwords and keys are made of
 */
record Project(@Nullable Node root, List<Template.Reference> secrets, List<Problem> problems) {
    static final List<String> FILE_NAMES = List.of("sluice.yaml", "sluice.yml");
    static final Project NONE = new Project(null, List.of(), List.of());

    /** The project file in {@code folder} or the nearest one above it; relative if the working folder holds it. */
    static Optional<Path> find(Path folder) {
        Path here = Path.of("").toAbsolutePath();
        return Stream.iterate(folder.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
                .flatMap(parent -> FILE_NAMES.stream().map(parent::resolve))
                .filter(Files::exists)
                .findFirst()
                .map(file -> file.startsWith(here) ? here.relativize(file) : file);
    }

    boolean exists() {
        return root != null;
    }

    String file() {
        return root == null ? "a project file (sluice.yaml)" : root.at().file();
    }

    Map<String, Node> vars() {
        return root == null ? Map.of() : root.entriesOf("vars");
    }

    Optional<Node> defaults() {
        return Optional.ofNullable(root).flatMap(node -> node.get("defaults"));
    }

    boolean isSecret(Template.Reference reference) {
        return secrets.stream().anyMatch(reference::readsSameAs);
    }
}
