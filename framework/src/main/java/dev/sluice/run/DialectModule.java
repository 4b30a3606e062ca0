package dev.sluice.run;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.MapBinder;
import dev.sluice.source.Dialect;
import dev.sluice.source.postgres.PostgresDialect;

/** Binds the built-in dialects by the sub-protocol of their JDBC URLs. */
final class DialectModule extends AbstractModule {
    @Override
    protected void configure() {
        MapBinder<String, Dialect> dialects = MapBinder.newMapBinder(binder(), String.class, Dialect.class);
        dialects.addBinding("postgresql").toInstance(new PostgresDialect());
    }
}
