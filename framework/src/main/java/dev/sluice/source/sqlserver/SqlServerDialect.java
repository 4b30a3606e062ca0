package dev.sluice.source.sqlserver;

import dev.sluice.source.Catalog;
import dev.sluice.source.Connector;
import dev.sluice.source.Dialect;
import dev.sluice.source.LateCommitRule;
import dev.sluice.source.Session;
import dev.sluice.source.Sql;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import java.util.Optional;

public record SqlServerDialect() implements Dialect {
    @Override
    public String name() {
        return "SQL Server";
    }

    @Override
    public Connector connector() {
        return new SqlServerConnector();
    }

    @Override
    public Sql sql() {
        return new SqlServerSql();
    }

    @Override
    public Catalog catalog() {
        return new SqlServerCatalog();
    }

    @Override
    public Optional<LateCommitRule> lateCommits(Session session, Table table, Stamp stamp) {
        boolean versioned =
                stamp.columns().stream().allMatch(column -> column.type().name().equals(SqlServerTypes.ROWVERSION));
        // A readable secondary does not know the primary's open transactions.
        return versioned
                        && session.value("SELECT CAST(DATABASEPROPERTYEX(DB_NAME(), 'Updateability') AS varchar(20))")
                                .equals(Optional.of("READ_WRITE"))
                ? Optional.of(new ActiveRowVersions())
                : Optional.empty();
    }
}
