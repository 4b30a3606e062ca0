package dev.sluice.state;

import dev.sluice.delta.DeltaTable;
import dev.sluice.storage.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a second run off a local table, so that it does no work in vain. The system frees the lock if a run is killed.
 * On other stores the commit itself decides.
 */
public final class RunLock implements AutoCloseable {
    /** Closing any channel to a file drops this process's lock on it, so the JVM must not open it twice. */
    private static final Set<String> HELD = ConcurrentHashMap.newKeySet();

    private final String table;
    private @Nullable FileChannel channel;

    private RunLock(String table) {
        this.table = table;
    }

    /** Empty if another run holds the table. */
    public static Optional<RunLock> tryAcquire(DeltaTable table) {
        if (!HELD.add(table.toString())) {
            return Optional.empty();
        }
        RunLock lock = new RunLock(table.toString());
        boolean locked = false;
        try {
            locked = !table.isLocal() || Storage.get(lock::lockFile);
            return locked ? Optional.of(lock) : Optional.empty();
        } finally {
            if (!locked) {
                lock.close();
            }
        }
    }

    private boolean lockFile() throws IOException {
        Path folder = Files.createDirectories(Path.of(table, StateStore.FOLDER));
        channel = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldUnderAnotherName) {
            return false;
        }
    }

    @Override
    public void close() {
        if (channel != null) {
            Storage.io(channel::close);
        }
        HELD.remove(table);
    }
}
