package dev.sluice.split;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.source.Dialect;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import dev.sluice.spec.SplitSpec;
import java.util.List;

/**
 * What is to be cut.
 *
 * @param rows the rows that the run reads
 * @param count how many splits are wanted
 * @param columns the spec's split columns, or else the key; may be empty
 * @param mustResume whether the read may well be stopped half-way, by the connection's window
 */
public record SplitRequest(
        Session session,
        Table table,
        Selection rows,
        long estimatedRows,
        int count,
        SplitSpec spec,
        List<SourceColumn> columns,
        boolean mustResume) {

    public Sql sql() {
        return session.sql();
    }

    public Dialect dialect() {
        return session.endpoint().dialect();
    }

    /** The columns, for a strategy that cannot do without. */
    public List<SourceColumn> requireColumns() {
        if (columns.isEmpty()) {
            throw invalid("The strategy '" + spec.strategy()
                    + "' needs a column, and there is no key to use. Set split.column.");
        }
        return columns;
    }

    public InvalidSpecException invalid(String message) {
        return new InvalidSpecException(
                spec.columns().isEmpty()
                        ? spec.strategy().at()
                        : spec.columns().get(0).at(),
                message);
    }
}
