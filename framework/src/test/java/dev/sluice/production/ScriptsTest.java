package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptsTest {
    @TempDir
    Path folder;

    private Launch version(Map<String, String> environment) throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("a link"), Checkout.HOME.resolve("bin/sluice"));
        ProcessBuilder command = new ProcessBuilder(link.toString(), "--version").directory(folder.toFile());
        command.environment().putAll(environment);
        return Launch.start(command, folder);
    }

    @Test
    void runsThroughALinkWithTheUsersHeapAndCollector() throws IOException {
        assertThat(version(Map.of(
                                "JAVA_OPTS",
                                "-Xmx200m",
                                "SLUICE_JAVA_OPTS",
                                "-XX:+UseSerialGC -XX:+PrintCommandLineFlags"))
                        .succeeded())
                .contains(System.getProperty("test.version"), "MaxHeapSize=209715200", "+UseSerialGC");
    }

    @Test
    void saysThatJavaIsMissing() throws IOException {
        Launch launch = version(Map.of("JAVA_HOME", folder.toString()));

        assertThat(launch.exitCode()).isEqualTo(1);
        assertThat(launch.output()).contains("Java 17 or newer is needed", "apt-get install");
    }

    @Test
    void saysThatJavaIsTooOld() throws IOException {
        Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"1.8.0_392\"' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));

        assertThat(version(Map.of("JAVA_HOME", folder.toString())).output())
                .contains("Java 17 or newer is needed", "1.8.0_392");
    }
}
