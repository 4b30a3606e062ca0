package dev.sluice.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Finds and runs programs of the system's packages. */
public final class Programs {
    private Programs() {}

    /** Looks on the PATH, then in the given folders. */
    public static Path find(String name, String debianPackage, Path... otherFolders) {
        return Stream.concat(
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.of(otherFolders))
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        name + " is not installed. On Debian or Ubuntu: sudo apt-get install " + debianPackage));
    }

    /** Runs a command that must succeed, and returns what it printed. */
    public static String run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(command.command() + " failed:\n" + output);
        }
        return output;
    }

    static boolean runAsRoot() {
        return System.getProperty("user.name").equals("root");
    }
}
