package dev.sluice.source;

import java.io.Serializable;
import java.util.Optional;

/** One kind of database. A plugin binds it by the sub-protocol of its JDBC URLs. It travels to Spark's tasks. */
public interface Dialect extends Serializable {
    /** The name under which the dialect for all unknown URLs is bound. */
    String GENERIC = "generic";

    String name();

    Connector connector();

    Sql sql();

    Catalog catalog();

    /** Empty if only Spark's JDBC source reads this database. */
    default Optional<RowReader> directReader() {
        return Optional.of(new ResultSetReader());
    }

    /** How changes that commit long after they were stamped are caught; empty if only the lookback protects them. */
    default Optional<LateCommitRule> lateCommits(Session session, Table table, Stamp stamp) {
        return Optional.empty();
    }

    /** What the database's planner thinks a statement costs, in its own unit; empty if it cannot be asked. */
    default Optional<Double> cost(Session session, String select) {
        return Optional.empty();
    }

    /** Empty unless rows can be split by where they are stored. */
    default Optional<RowLocations> rowLocations(Session session, Table table) {
        return Optional.empty();
    }
}
