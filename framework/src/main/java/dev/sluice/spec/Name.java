package dev.sluice.spec;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Location;
import dev.sluice.error.Nearest;
import java.util.Collection;
import java.util.List;

/** Text from a spec with the place where it stands, so that a later error can point there. */
public record Name(String text, Location at) {
    /** The column that this names: the exact match, else the only one that differs by case alone. */
    public String among(Collection<String> columns) {
        if (columns.contains(text)) {
            return text;
        }
        List<String> alike = columns.stream().filter(text::equalsIgnoreCase).toList();
        if (alike.size() == 1) {
            return alike.get(0);
        }
        throw new InvalidSpecException(
                at,
                alike.isEmpty()
                        ? "There is no column '" + text + "'." + Nearest.hint(text, columns)
                        : "'" + text + "' could be any of the columns " + alike + ". Write it exactly.");
    }

    @Override
    public String toString() {
        return text;
    }
}
