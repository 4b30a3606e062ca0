package dev.sluice.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A server process that ends with this JVM, even when the JVM is killed. */
public final class Daemon implements AutoCloseable {
    public static final String LOOPBACK = "127.0.0.1";

    /** Signals the server once standard input closes, which the end of this JVM also causes. */
    private static final String WATCHDOG = """
            signal=$1; shift
            exec 3<&0
            "$@" 3<&- &
            server=$!
            (read -r _ <&3; kill -s "$signal" "$server") &
            wait "$server"
            """;

    private final Process watchdog;
    private final Path log;

    /** Starts the builder's command; {@code stopSignal} is a name such as TERM. */
    public Daemon(ProcessBuilder server, String stopSignal, Path log) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", WATCHDOG, "watchdog", stopSignal));
        command.addAll(server.command());
        this.log = log;
        this.watchdog = server.command(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Waits until the probe returns true; until then it may throw. A server that ends first shows its log. */
    public void awaitReady(Callable<Boolean> probe) throws IOException {
        Await.until("the server that logs to " + log, () -> !watchdog.isAlive() || answers(probe));
        if (!watchdog.isAlive()) {
            throw new IllegalStateException("The server did not start:\n" + Files.readString(log));
        }
    }

    private static boolean answers(Callable<Boolean> probe) {
        try {
            return probe.call();
        } catch (Exception notYet) {
            return false;
        }
    }

    /** The server and the processes that it started. */
    public Stream<ProcessHandle> processes() {
        return watchdog.descendants();
    }

    @Override
    public void close() throws IOException {
        watchdog.getOutputStream().close();
        watchdog.onExit().join();
    }
}
