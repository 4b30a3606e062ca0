package dev.sluice.storage;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The Hadoop settings of a sink. Far cheaper to send to a task than a Configuration. */
public record Storage(Map<String, String> settings) implements Serializable {
    private static final Map<Storage, Configuration> CONFIGURED = new ConcurrentHashMap<>();

    public interface Action {
        void run() throws IOException;
    }

    public interface Source<T> {
        T get() throws IOException;
    }

    /** The user's Hadoop settings, over ours. */
    public static Storage of(Map<String, String> hadoopSettings) {
        Map<String, String> settings = new HashMap<>();
        settings.put("fs.file.impl", LocalFiles.class.getName());
        settings.putAll(new LogStores(Map.of()).forKernel());
        settings.putAll(hadoopSettings);
        return new Storage(settings);
    }

    public Configuration hadoop() {
        return CONFIGURED.computeIfAbsent(this, storage -> {
            Configuration configuration = new Configuration();
            configuration.setClassLoader(Storage.class.getClassLoader());
            settings.forEach(configuration::set);
            return configuration;
        });
    }

    public FileSystem fileSystem(Path path) {
        return get(() -> path.getFileSystem(hadoop()));
    }

    public static void io(Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T get(Source<T> source) {
        try {
            return source.get();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Settings may hold credentials. */
    @Override
    public String toString() {
        return "Storage";
    }
}
