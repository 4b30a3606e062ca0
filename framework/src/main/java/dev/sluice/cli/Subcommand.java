package dev.sluice.cli;

import static java.util.Objects.requireNonNull;

import dev.sluice.error.SluiceException;
import dev.sluice.spec.SpecLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import picocli.CommandLine;

/** What every command can reach. */
abstract class Subcommand {
    @CommandLine.ParentCommand
    RootCommand root;

    @CommandLine.Spec
    CommandLine.Model.CommandSpec command;

    /** Does the work, and returns the exit code. */
    abstract int call();

    Console console() {
        return root.invocation.console();
    }

    SpecLoader loader() {
        return new SpecLoader(root.invocation.env(), root.project);
    }

    void require(boolean condition, String message) {
        if (!condition) {
            throw new CommandLine.ParameterException(command.commandLine(), message);
        }
    }

    /** A reader of the file sees the old text or the new, never a part. */
    static void replace(Path file, String text) {
        Path draft = Path.of(file + "." + ProcessHandle.current().pid() + ".tmp");
        try {
            Files.createDirectories(requireNonNull(draft.toAbsolutePath().getParent()));
            Files.writeString(draft, text);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            draft.toFile().deleteOnExit();
            throw new SluiceException("Cannot write " + file + " (" + e + "). Check the path and its permissions.", e);
        }
    }

    /** How to call Sluice from the working folder, for a command that the user can paste. */
    static String program() {
        return Files.isExecutable(Path.of("bin/sluice")) ? "bin/sluice" : "sluice";
    }

    /** A path as a word that a shell takes as it is. */
    static String shellWord(Path path) {
        String text = path.toString();
        return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
