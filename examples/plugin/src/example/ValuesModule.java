package example;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.MapBinder;
import dev.sluice.split.SplitStrategy;

/** Named in META-INF/services/com.google.inject.Module, where Sluice finds it. */
public final class ValuesModule extends AbstractModule {
    @Override
    protected void configure() {
        MapBinder.newMapBinder(binder(), String.class, SplitStrategy.class)
                .addBinding("values")
                .toInstance(new ValuesStrategy());
    }
}
