package dev.sluice.spec;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.MapBinder;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginProviderTest {
    public static final class VaultModule extends AbstractModule {
        @Override
        protected void configure() {
            MapBinder.newMapBinder(binder(), String.class, SecretProvider.class)
                    .addBinding("vault")
                    .toInstance((key, folder) -> Optional.of("vaulted-" + key));
        }
    }

    @Test
    void aPluginAnswersReferencesInTheProjectFileOnly(@TempDir Path folder) throws IOException {
        Specs specs =
                new Specs(folder).project("connections: {shop: {url: 'jdbc:h2:mem:', password: '${vault:shop}'}}");
        assertThat(specs.problems(Specs.MINIMAL).toString()).contains("Write a variable as");
        specs.write("jar/META-INF/services/com.google.inject.Module", VaultModule.class.getName());
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader plugin =
                new URLClassLoader(new URL[] {folder.resolve("jar").toUri().toURL()}, usual)) {
            Thread.currentThread().setContextClassLoader(plugin);
            assertThat(specs.load(Specs.MINIMAL).connection().password().reveal())
                    .isEqualTo("vaulted-shop");
            assertThat(specs.problems(Specs.MINIMAL + "description: ${vault:other}")
                            .toString())
                    .contains("a spec cannot use ${vault:}");
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }
}
