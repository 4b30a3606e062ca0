package dev.sluice.source.h2;

import dev.sluice.source.Catalog;
import dev.sluice.source.Connector;
import dev.sluice.source.Dialect;
import dev.sluice.source.Sql;
import dev.sluice.source.jdbc.DescribedByDriver;

public record H2Dialect() implements Dialect {
    @Override
    public String name() {
        return "H2";
    }

    @Override
    public Connector connector() {
        return new H2Connector();
    }

    @Override
    public Sql sql() {
        return new H2Sql();
    }

    @Override
    public Catalog catalog() {
        return DescribedByDriver.with(H2Types::of);
    }
}
