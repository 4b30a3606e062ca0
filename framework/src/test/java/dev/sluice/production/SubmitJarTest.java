package dev.sluice.production;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SubmitJarTest {
    @Test
    void hasWhatPluginsNeedAndNoClassThatSparkHas() throws IOException {
        Set<String> ours = classes(Checkout.packaged("sluice-spark-submit.jar"));
        assertThat(ours).contains("dev/sluice/Sluice.class", "com/google/inject/Module.class");
        for (Path jar : Checkout.sparkJars()) {
            assertThat(classes(jar).stream().filter(ours::contains).limit(5))
                    .as(jar.toString())
                    .isEmpty();
        }
    }

    private static Set<String> classes(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .collect(toSet());
        }
    }
}
