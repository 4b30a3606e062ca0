package dev.sluice.run;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.MapBinder;
import dev.sluice.source.Dialect;
import dev.sluice.source.generic.GenericDialect;
import dev.sluice.source.h2.H2Dialect;
import dev.sluice.source.mysql.MySqlDialect;
import dev.sluice.source.oracle.OracleDialect;
import dev.sluice.source.postgres.PostgresDialect;
import dev.sluice.source.sqlite.SqliteDialect;
import dev.sluice.source.sqlserver.SqlServerDialect;

/** Binds the built-in dialects by the sub-protocol of their JDBC URLs. */
final class DialectModule extends AbstractModule {
    @Override
    protected void configure() {
        MapBinder<String, Dialect> dialects = MapBinder.newMapBinder(binder(), String.class, Dialect.class);
        dialects.addBinding("postgresql").toInstance(new PostgresDialect());
        dialects.addBinding("mysql").toInstance(new MySqlDialect());
        dialects.addBinding("mariadb").toInstance(new MySqlDialect());
        dialects.addBinding("sqlite").toInstance(new SqliteDialect());
        dialects.addBinding("h2").toInstance(new H2Dialect());
        dialects.addBinding("sqlserver").toInstance(new SqlServerDialect());
        dialects.addBinding("oracle").toInstance(new OracleDialect());
        dialects.addBinding(Dialect.GENERIC).toInstance(new GenericDialect());
    }
}
