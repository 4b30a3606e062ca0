package dev.sluice.load;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.MapBinder;

/** Binds the built-in modes. */
public final class LoadModule extends AbstractModule {
    @Override
    protected void configure() {
        MapBinder<String, LoadMode> modes = MapBinder.newMapBinder(binder(), String.class, LoadMode.class);
        modes.addBinding("overwrite").toInstance(new OverwriteMode());
        modes.addBinding("append").toInstance(new AppendMode());
        modes.addBinding("merge").toInstance(new MergeMode());
        modes.addBinding("scd2").toInstance(new Scd2Mode());
    }
}
