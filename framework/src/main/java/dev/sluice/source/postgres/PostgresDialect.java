package dev.sluice.source.postgres;

import dev.sluice.source.Catalog;
import dev.sluice.source.Connector;
import dev.sluice.source.Dialect;
import dev.sluice.source.LateCommitRule;
import dev.sluice.source.RowLocations;
import dev.sluice.source.RowReader;
import dev.sluice.source.Session;
import dev.sluice.source.Sql;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public record PostgresDialect() implements Dialect {
    @Override
    public String name() {
        return "PostgreSQL";
    }

    @Override
    public Connector connector() {
        return new PostgresConnector();
    }

    @Override
    public Sql sql() {
        return new PostgresSql();
    }

    @Override
    public Catalog catalog() {
        return new PostgresCatalog();
    }

    @Override
    public Optional<RowReader> directReader() {
        return Optional.of(new CopyReader());
    }

    @Override
    public Optional<LateCommitRule> lateCommits(Session session, Table table, Stamp stamp) {
        return PostgresLateCommits.of(session, table, stamp);
    }

    @Override
    public Optional<Double> cost(Session session, String select) {
        Matcher total = Pattern.compile("cost=[\\d.]+\\.\\.([\\d.]+)")
                .matcher(session.value("EXPLAIN " + select).orElse(""));
        return total.find() ? Optional.of(Double.parseDouble(total.group(1))) : Optional.empty();
    }

    @Override
    public Optional<RowLocations> rowLocations(Session session, Table table) {
        return Ctids.of(session, table);
    }
}
