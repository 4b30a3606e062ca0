package dev.sluice.source.sqlite;

import dev.sluice.source.Catalog;
import dev.sluice.source.Connector;
import dev.sluice.source.Dialect;
import dev.sluice.source.Sql;

public record SqliteDialect() implements Dialect {
    @Override
    public String name() {
        return "SQLite";
    }

    @Override
    public Connector connector() {
        return new SqliteConnector();
    }

    @Override
    public Sql sql() {
        return new SqliteSql();
    }

    @Override
    public Catalog catalog() {
        return new SqliteCatalog();
    }
}
