package dev.sluice.storage;

import static java.util.stream.Collectors.toMap;

import dev.sluice.error.SluiceException;
import io.delta.storage.LogStore;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Chooses how each kind of store commits, so that of two writers only one can win, in Delta Kernel and in Spark alike. */
public final class LogStores {
    /** For each scheme whose default way of committing lets two writers both win, the log store that does not. */
    private static final Map<String, String> OURS = Map.of(
            "file",
            LocalLogStore.class.getName(),
            "s3a",
            ConditionalPutLogStore.class.getName(),
            "s3",
            ConditionalPutLogStore.class.getName());

    /** Where Delta's own log store relies on an atomic rename, or a conditional create, that the store always has. */
    private static final Set<String> SAFE_BY_DEFAULT = Set.of("hdfs", "viewfs", "abfs", "abfss", "gs");

    private static final Pattern SPARK_KEY = Pattern.compile("spark\\.delta\\.logStore\\.([^.]+)\\.impl");

    /** One log store for all schemes. Delta refuses to have it beside a setting for one scheme. */
    private static final String FOR_ALL_SCHEMES = "spark.delta.logStore.class";

    private final Map<String, String> byScheme = new HashMap<>(OURS);
    private final boolean sparkIsOverruled;

    /** A log store that the user's Spark settings name for a scheme goes before ours. */
    public LogStores(Map<String, String> sparkSettings) {
        sparkIsOverruled = sparkSettings.containsKey(FOR_ALL_SCHEMES);
        sparkSettings.forEach((key, store) -> {
            Matcher scheme = SPARK_KEY.matcher(key);
            if (scheme.matches()) {
                byScheme.put(scheme.group(1), store);
            }
        });
    }

    /** As Hadoop settings. */
    public Map<String, String> forKernel() {
        return byScheme.entrySet().stream()
                .collect(toMap(store -> "io.delta.kernel.logStore." + store.getKey() + ".impl", Map.Entry::getValue));
    }

    /** As Spark settings, for some schemes. Delta looks for them in the context's settings, not in a session's. */
    public Map<String, String> forSpark(Predicate<String> schemes) {
        return byScheme.entrySet().stream()
                .filter(store -> !sparkIsOverruled && schemes.test(store.getKey()))
                .collect(toMap(store -> sparkKey(store.getKey()), Map.Entry::getValue));
    }

    /** Stops unless the store lets only one of two writers commit. Leaves no file behind. */
    public void requireSafe(Storage storage, Path table) {
        String scheme = table.toUri().getScheme();
        String store = byScheme.get(scheme);
        if (store == null) {
            if (!SAFE_BY_DEFAULT.contains(scheme)) {
                throw unsafe(
                        table,
                        "Sluice knows no atomic commit on " + scheme
                                + ":. Name a Delta log store that has one in the Spark setting " + sparkKey(scheme));
            }
        } else if (store.endsWith("S3SingleDriverLogStore")) {
            throw unsafe(
                    table,
                    "S3SingleDriverLogStore keeps out only the writers of one JVM. Remove the Spark setting "
                            + sparkKey(scheme));
        } else if (store.equals(ConditionalPutLogStore.class.getName())) {
            if (sparkIsOverruled) {
                throw unsafe(
                        table,
                        "the Spark setting " + FOR_ALL_SCHEMES + " replaces Sluice's way of committing. Remove it");
            }
            if (!Storage.get(() -> refusesSecondWrite(storage.hadoop(), table))) {
                throw unsafe(
                        table,
                        "the store ignores If-None-Match on a PUT. Upgrade the store, or name a Delta log store with a lock of its own in the Spark setting "
                                + sparkKey(scheme));
            }
        }
    }

    private static boolean refusesSecondWrite(Configuration hadoop, Path table) throws IOException {
        LogStore log = new ConditionalPutLogStore(hadoop);
        Path probe = new Path(table, "_probe-" + UUID.randomUUID());
        log.write(probe, List.of("first").iterator(), false, hadoop);
        try {
            log.write(probe, List.of("second").iterator(), false, hadoop);
            return false;
        } catch (FileAlreadyExistsException refused) {
            return true;
        } finally {
            probe.getFileSystem(hadoop).delete(probe, false);
        }
    }

    private static String sparkKey(String scheme) {
        return "spark.delta.logStore." + scheme + ".impl";
    }

    private static SluiceException unsafe(Path table, String why) {
        return new SluiceException(
                "Nothing was written to " + table + ", where two runs at once could both commit: " + why + ".");
    }
}
