package dev.sluice.testing;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** The servers that all tests share: in Docker where it answers, else from the system's packages. */
public final class Servers {
    private static final List<String> POSTGRES_SETTINGS = List.of(
            "fsync=off",
            "full_page_writes=off",
            "max_connections=200",
            "max_prepared_transactions=10",
            "hot_standby_feedback=on",
            "wal_keep_size=1GB",
            "timezone=" + RunningServer.TIME_ZONE);
    private static final List<String> MARIADB_SETTINGS = List.of(
            "innodb-flush-log-at-trx-commit=0",
            "innodb-doublewrite=0",
            "debug-no-sync",
            "max-allowed-packet=256M",
            "character-set-server=utf8mb4");

    private static final Supplier<RunningServer> POSTGRES = shared(
            () -> Containers.postgres(POSTGRES_SETTINGS), folder -> LocalServer.postgres(folder, POSTGRES_SETTINGS));
    private static final Supplier<RunningServer> STANDBY = shared(
            () -> Containers.postgresStandby(POSTGRES_SETTINGS),
            folder -> LocalServer.postgresStandby(folder, POSTGRES.get(), POSTGRES_SETTINGS));
    private static final Supplier<RunningServer> MARIADB =
            shared(() -> Containers.mariadb(MARIADB_SETTINGS), folder -> LocalServer.mariadb(folder, MARIADB_SETTINGS));

    private Servers() {}

    public static Server postgres() {
        return POSTGRES.get();
    }

    /** A streaming replica of {@link #postgres()}. */
    public static Standby postgresStandby() {
        return new Standby(POSTGRES.get(), STANDBY.get());
    }

    public static Server mariadb() {
        return MARIADB.get();
    }

    private interface Starter {
        LocalServer startIn(Path folder) throws IOException;
    }

    private static Supplier<RunningServer> shared(Supplier<RunningServer> container, Starter local) {
        return Suppliers.memoize(() -> Containers.dockerAnswers() ? container.get() : throwaway(local));
    }

    private static RunningServer throwaway(Starter starter) {
        try {
            Path folder = Files.createTempDirectory("sluice-server");
            LocalServer local = starter.startIn(folder);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(local, folder)));
            return local.server();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void discard(LocalServer server, Path folder) {
        try {
            server.close();
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
