package dev.sluice.error;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Everything that is wrong with a spec, at once. Commands end with exit code 2. */
public final class InvalidSpecException extends SluiceException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    public InvalidSpecException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public InvalidSpecException(Location at, String message) {
        this(List.of(new Problem(at, message)));
    }

    public List<Problem> problems() {
        return problems;
    }
}
