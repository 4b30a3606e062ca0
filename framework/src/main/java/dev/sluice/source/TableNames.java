package dev.sluice.source;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Nearest;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Name;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the table that a spec names: exactly, else ignoring case where that is unambiguous. */
public final class TableNames {
    private static final String PART = "\"(?:[^\"]|\"\")+\"|`[^`]+`|\\[[^]]+]|[^.]+";
    private static final Pattern QUALIFIED = Pattern.compile("(?:(" + PART + ")\\.)?(" + PART + ")");

    private TableNames() {}

    public static Catalog.Entry find(Session session, Name table) {
        Catalog catalog = session.endpoint().dialect().catalog();
        Matcher parts = QUALIFIED.matcher(table.text().strip());
        Optional<Catalog.Entry> found = Optional.empty();
        if (parts.matches()) {
            found = pick(
                    session, table, parts.group(1) == null ? null : unquote(parts.group(1)), unquote(parts.group(2)));
        }
        // The dot may be a part of the table's own name.
        return found.or(() -> pick(session, table, null, table.text()))
                .orElseThrow(() -> new SluiceException(
                        table.at() + ": There is no table or view '" + table + "' in " + session.endpoint()
                                + ", or the connection's user may not see it. Check the name and the grants."
                                + Nearest.hint(
                                        table.text(),
                                        catalog.list(session).stream()
                                                .map(Catalog.Entry::toString)
                                                .toList())));
    }

    private static Optional<Catalog.Entry> pick(Session session, Name table, @Nullable String schema, String name) {
        List<Catalog.Entry> alike = session.endpoint().dialect().catalog().candidates(session, schema, name).stream()
                .filter(entry -> entry.name().equalsIgnoreCase(name))
                .filter(entry -> schema == null || schema.equalsIgnoreCase(entry.schema()))
                .toList();
        Optional<Catalog.Entry> exact = alike.stream()
                .filter(entry -> entry.name().equals(name) && (schema == null || schema.equals(entry.schema())))
                .findFirst();
        if (exact.isEmpty() && alike.size() > 1) {
            throw new InvalidSpecException(
                    table.at(), "'" + table + "' could be any of " + alike + ". Write it exactly.");
        }
        return exact.or(() -> alike.stream().findFirst());
    }

    private static String unquote(String part) {
        return part.matches("\".+\"|`.+`|\\[.+]")
                ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
                : part;
    }
}
