package dev.sluice.source.generic;

import dev.sluice.source.Catalog;
import dev.sluice.source.Connector;
import dev.sluice.source.Dialect;
import dev.sluice.source.RowReader;
import dev.sluice.source.Sql;
import dev.sluice.source.jdbc.DescribedByDriver;
import java.util.Optional;

public record GenericDialect() implements Dialect {
    @Override
    public String name() {
        return "JDBC";
    }

    @Override
    public Connector connector() {
        return new GenericConnector();
    }

    @Override
    public Sql sql() {
        return new GenericSql();
    }

    @Override
    public Catalog catalog() {
        return DescribedByDriver.with(GenericTypes::of);
    }

    @Override
    public Optional<RowReader> directReader() {
        return Optional.empty();
    }
}
