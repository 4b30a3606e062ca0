package dev.sluice.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.error.SluiceException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs a key vault's command line, without a shell. Nothing that it prints is shown. */
record PasswordCommand(List<String> arguments, Path folder, Map<String, String> env) {
    private static final int TIMEOUT_SECONDS = 60;

    String run() {
        String failed = "The passwordCommand '" + arguments.get(0) + "' ";
        ProcessBuilder builder =
                new ProcessBuilder(arguments).directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(env);
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            CompletableFuture.delayedExecutor(TIMEOUT_SECONDS, TimeUnit.SECONDS).execute(() -> {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            });
            String password = Providers.withoutLastLineBreak(
                    new String(process.getInputStream().readAllBytes(), UTF_8));
            int code = process.onExit().join().exitValue();
            if (code != 0 || password.isEmpty()) {
                throw new SluiceException(failed + (code == 0 ? "printed nothing" : "ended with exit code " + code)
                        + ". It must print the password within " + TIMEOUT_SECONDS
                        + " s, without asking anything. Run it by hand to see why it does not.");
            }
            return password;
        } catch (IOException e) {
            throw new SluiceException(failed + "could not be run. Check that it is installed and on the PATH.", e);
        }
    }
}
