package dev.sluice.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes a database's tables. */
public interface Catalog {
    /**
     * A table or view.
     *
     * @param schema null where the database has none, or it is the session's own database
     */
    record Entry(@Nullable String schema, String name, Table.Kind kind) {
        /** The name as a spec would write it. */
        @Override
        public String toString() {
            return (schema == null ? "" : spell(schema) + ".") + spell(name);
        }

        private static String spell(String part) {
            return part.contains(".") || part.contains("\"") ? '"' + part.replace("\"", "\"\"") + '"' : part;
        }
    }

    /** The tables and views that users made. */
    List<Entry> list(Session session);

    /**
     * The entries that {@code schema.name} may mean; it is fine to return more, as {@link TableNames} picks. With no
     * schema, only those that the session reaches without one, nearest first.
     */
    default List<Entry> candidates(Session session, @Nullable String schema, String name) {
        return list(session);
    }

    Table describe(Session session, Entry entry);

    /** Describes a query, given as {@link Sql#derivedTable} made it, without running it. */
    Table describeQuery(Session session, String from);
}
