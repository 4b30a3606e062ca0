package dev.sluice.spec;

import dev.sluice.error.Location;
import dev.sluice.error.Problem;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers what is wrong, and remembers the values at fault so that one mistake gives one message. */
final class Problems {
    private final Set<Problem> found = new LinkedHashSet<>();
    private final Set<Node> faulty = Collections.newSetFromMap(new IdentityHashMap<>());

    void add(Location at, String message) {
        found.add(new Problem(at, message));
    }

    void addAll(List<Problem> problems) {
        found.addAll(problems);
    }

    void reject(Node value, String message) {
        reject(value, value.at(), message);
    }

    void reject(Node value, Location at, String message) {
        if (faulty.add(value)) {
            add(at, message);
        }
    }

    boolean isRejected(Node value) {
        return faulty.contains(value);
    }

    List<Problem> inOrder() {
        return found.stream()
                .sorted(Comparator.comparing((Problem problem) -> problem.at().file())
                        .thenComparingInt(problem -> problem.at().line())
                        .thenComparingInt(problem -> problem.at().column()))
                .toList();
    }
}
