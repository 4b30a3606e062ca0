package dev.sluice.split;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.MapBinder;

/** Binds the built-in strategies. */
public final class SplitModule extends AbstractModule {
    @Override
    protected void configure() {
        MapBinder<String, SplitStrategy> strategies =
                MapBinder.newMapBinder(binder(), String.class, SplitStrategy.class);
        strategies.addBinding("auto").toInstance(new AutoStrategy());
        strategies.addBinding("range").toInstance(new RangeStrategy());
        strategies.addBinding("quantile").toInstance(new QuantileStrategy());
        strategies.addBinding("hash").toInstance(new HashStrategy());
        strategies.addBinding("predicates").toInstance(new PredicatesStrategy());
        strategies.addBinding("ctid").toInstance(new CtidStrategy());
        strategies.addBinding("single").toInstance(new SingleStrategy());
    }
}
