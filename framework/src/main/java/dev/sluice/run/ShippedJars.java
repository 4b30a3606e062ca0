package dev.sluice.run;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.sluice.storage.Storage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The jars that a cluster's executors lack, which have only Spark's own. */
final class ShippedJars {
    private ShippedJars() {}

    /**
     * Sluice, the libraries that its installation lists as shipped, and the user's drivers and plugins. None if Sluice runs
     * from elsewhere: spark-submit, or the job that embeds it, ships the jars then.
     */
    static List<String> ofThisJvm() {
        List<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().normalize())
                .filter(Files::isRegularFile)
                .toList();
        return classPath.stream()
                .filter(jar -> jar.endsWith("sluice.jar") && Files.exists(jar.resolveSibling("shipped")))
                .findFirst()
                .map(sluice -> {
                    Set<Path> sparks = Sets.difference(listed(sluice, "classpath"), listed(sluice, "shipped"));
                    // Spark's list is divided by commas.
                    return classPath.stream()
                            .filter(jar -> !sparks.contains(jar))
                            .map(jar -> jar.toUri().toString().replace(",", "%2C"))
                            .toList();
                })
                .orElse(List.of());
    }

    private static Set<Path> listed(Path sluice, String list) {
        return Stream.of(Storage.get(() -> Files.readString(sluice.resolveSibling(list)))
                        .strip()
                        .split(":"))
                .map(sluice::resolveSibling)
                .collect(toSet());
    }
}
