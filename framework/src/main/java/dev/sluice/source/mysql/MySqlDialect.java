package dev.sluice.source.mysql;

import dev.sluice.source.Catalog;
import dev.sluice.source.Connector;
import dev.sluice.source.Dialect;
import dev.sluice.source.LateCommitRule;
import dev.sluice.source.RowReader;
import dev.sluice.source.Session;
import dev.sluice.source.Sql;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import java.util.Optional;
import java.util.Set;

public record MySqlDialect() implements Dialect {
    @Override
    public String name() {
        return "MySQL/MariaDB";
    }

    @Override
    public Connector connector() {
        return new MySqlConnector();
    }

    @Override
    public Sql sql() {
        return new MySqlSql();
    }

    @Override
    public Catalog catalog() {
        return new MySqlCatalog();
    }

    @Override
    public Optional<RowReader> directReader() {
        return Optional.of(new PacketReader());
    }

    @Override
    public Optional<LateCommitRule> lateCommits(Session session, Table table, Stamp stamp) {
        // A replica sees nothing of a transaction until the primary has committed it.
        boolean replica =
                !Set.of("0", "OFF").contains(session.value("SELECT @@read_only").orElseThrow());
        return replica ? Optional.empty() : Optional.of(new MySqlLateCommits(stamp));
    }
}
