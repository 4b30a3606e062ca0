package dev.sluice.spec;

import dev.sluice.error.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file as it was loaded.
 *
 * @param pipeline null if there are problems, or if the file is a project file
 */
public record Spec(String name, Path file, @Nullable Pipeline pipeline, List<Problem> problems) {
    Spec with(List<Problem> more) {
        return more.isEmpty()
                ? this
                : new Spec(
                        name,
                        file,
                        null,
                        Stream.concat(problems.stream(), more.stream()).toList());
    }
}
