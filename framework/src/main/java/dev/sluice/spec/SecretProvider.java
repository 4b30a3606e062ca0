package dev.sluice.spec;

import java.nio.file.Path;
import java.util.Optional;

/** Answers {@code ${name:key}} in a project file. A plugin binds one by its name, with Guice's MapBinder. */
public interface SecretProvider {
    /**
     * The value; empty if there is none. May throw a SluiceException that says what to do.
     *
     * @param folder of the file that holds the reference
     */
    Optional<String> find(String key, Path folder);
}
