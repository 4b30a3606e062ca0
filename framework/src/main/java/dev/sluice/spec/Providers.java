package dev.sluice.spec;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.multibindings.MapBinder;
import dev.sluice.error.Secrets;
import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The providers behind references. Guice starts only for a name that is not built in: it would double the time of validate. */
final class Providers {
    private final Map<String, String> env;
    private final Map<PasswordCommand, String> outputs = new ConcurrentHashMap<>();
    private final Map<String, SecretProvider> builtIn;
    private final Supplier<Map<String, SecretProvider>> plugged = Suppliers.memoize(() -> Plugged.load());

    Providers(Map<String, String> env) {
        this.env = Map.copyOf(env);
        this.builtIn = Map.of("env", (key, folder) -> Optional.ofNullable(env.get(key)), "file", Providers::file);
    }

    /** What a passwordCommand prints. It runs once, however many pipelines share its connection. */
    String output(List<Template> arguments, Path folder) {
        List<String> filled =
                arguments.stream().map(argument -> argument.fill(this::valueOf)).toList();
        return outputs.computeIfAbsent(new PasswordCommand(filled, folder, env), PasswordCommand::run);
    }

    boolean has(String name) {
        return builtIn.containsKey(name) || plugged.get().containsKey(name);
    }

    boolean isBuiltIn(String name) {
        return builtIn.containsKey(name);
    }

    /** Throws a SluiceException if there is neither a value nor a fallback. */
    String valueOf(Template.Reference reference) {
        String name = reference.provider();
        Optional<String> found = isBuiltIn(name)
                ? requireNonNull(builtIn.get(name)).find(reference.key(), reference.folder())
                : requireNonNull(plugged.get().get(name))
                        .find(reference.key(), reference.folder())
                        .map(Secrets::remember);
        String fallback = reference.fallback();
        if (fallback != null) {
            return found.filter(value -> !value.isEmpty()).orElse(fallback);
        }
        return found.orElseThrow(() -> new SluiceException(
                switch (name) {
                    case "env" -> "The environment variable " + reference.key() + " is not set. Set it and run again.";
                    case "file" ->
                        "There is no file " + reference.folder().resolve(reference.key()) + ". Check the path.";
                    default -> "The provider '" + name + "' has no value for '" + reference.key() + "'.";
                }));
    }

    /** Editors and echo end a file with a line break that is no part of the value. */
    static String withoutLastLineBreak(String text) {
        return text.replaceFirst("\\r?\\n\\z", "");
    }

    private static Optional<String> file(String key, Path folder) {
        Path file = folder.resolve(key);
        try {
            return Files.exists(file) ? Optional.of(withoutLastLineBreak(Files.readString(file))) : Optional.empty();
        } catch (IOException e) {
            throw new SluiceException("Cannot read " + file + " as UTF-8 text. Check it and its permissions.", e);
        }
    }

    private static final class Plugged extends AbstractModule {
        static Map<String, SecretProvider> load() {
            return Guice.createInjector(new Plugged()).getInstance(new Key<Map<String, SecretProvider>>() {});
        }

        @Override
        protected void configure() {
            MapBinder.newMapBinder(binder(), String.class, SecretProvider.class);
            ServiceLoader.load(Module.class).forEach(this::install);
        }
    }
}
