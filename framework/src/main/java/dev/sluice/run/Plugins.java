package dev.sluice.run;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import dev.sluice.load.LoadMode;
import dev.sluice.load.LoadModule;
import dev.sluice.plan.Planner;
import dev.sluice.source.Dialect;
import dev.sluice.split.SplitModule;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Wires the built-in plugins, and those of any jar that names a Guice module for {@link ServiceLoader}. */
public final class Plugins {
    /** What the injector makes of all modules. */
    public record Wired(Map<String, Dialect> dialects, Map<String, LoadMode> modes, Planner planner) {
        @Inject
        public Wired {}
    }

    private Plugins() {}

    public static Injector injector() {
        List<Module> modules = new ArrayList<>(List.of(new DialectModule(), new SplitModule(), new LoadModule()));
        ServiceLoader.load(Module.class).forEach(modules::add);
        return Guice.createInjector(modules);
    }
}
