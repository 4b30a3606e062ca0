package dev.sluice.source.oracle;

import dev.sluice.source.Catalog;
import dev.sluice.source.Connector;
import dev.sluice.source.Dialect;
import dev.sluice.source.Sql;

public record OracleDialect() implements Dialect {
    @Override
    public String name() {
        return "Oracle";
    }

    @Override
    public Connector connector() {
        return new OracleConnector();
    }

    @Override
    public Sql sql() {
        return new OracleSql();
    }

    @Override
    public Catalog catalog() {
        return new OracleCatalog();
    }
}
