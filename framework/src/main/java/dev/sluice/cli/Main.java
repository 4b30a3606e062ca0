package dev.sluice.cli;

import dev.sluice.spec.Window;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The entry of {@code bin/sluice}. */
public final class Main {
    /** Time for Spark and the drivers to remove their temporary files. Every commit is over by then. */
    private static final long SHUTDOWN_MILLIS = 2_000;

    private Main() {}

    public static void main(String[] args) {
        System.setProperty(Window.MACHINE_ZONE, ZoneId.systemDefault().getId());
        // The drivers of databases that Sluice does not know would shift times by the JVM's zone.
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        Locale.setDefault(Locale.US);
        OutputStream err = new FileOutputStream(FileDescriptor.err);
        Logging.setUp(List.of(args).contains(RootCommand.VERBOSE), err);
        Invocation invocation = new Invocation(
                System.getenv(),
                new Console(new FileOutputStream(FileDescriptor.out), err),
                Boolean.getBoolean("sluice.terminal"));
        Thread onSignal = new Thread(invocation::cancel, "sluice-cancel");
        Runtime.getRuntime().addShutdownHook(onSignal);
        int code = RootCommand.execute(args, invocation);
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException signalled) {
            // The JVM is already ending, with the signal's exit code.
            return;
        }
        CompletableFuture.delayedExecutor(SHUTDOWN_MILLIS, TimeUnit.MILLISECONDS)
                .execute(() -> Runtime.getRuntime().halt(code));
        invocation.close();
        System.exit(code);
    }

    /** Runs a command line inside this JVM, whose time zone and logging it leaves alone. Returns the exit code. */
    public static int run(List<String> args, Map<String, String> env, OutputStream out, OutputStream err) {
        try (Invocation invocation = new Invocation(env, new Console(out, err), false)) {
            return RootCommand.execute(args.toArray(String[]::new), invocation);
        }
    }
}
