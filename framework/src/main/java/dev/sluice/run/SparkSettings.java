package dev.sluice.run;

import static java.util.stream.Collectors.joining;

import dev.sluice.spec.Pipeline;
import dev.sluice.storage.Storage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/** The settings with which Sluice starts a Spark of its own. */
final class SparkSettings {
    static final String HADOOP_PREFIX = "spark.hadoop.";

    /** The project's own settings go over these. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.master",
            "local[*]",
            "spark.app.name",
            "sluice",
            "spark.ui.enabled",
            "false",
            "spark.ui.showConsoleProgress",
            "false",
            "spark.redaction.regex",
            "(?i)secret|password|token|(access|account|private)[.]?key",
            "spark.sql.catalog.spark_catalog",
            "org.apache.spark.sql.delta.catalog.DeltaCatalog",
            "spark.databricks.delta.snapshotPartitions",
            "2",
            "spark.sql.artifact.isolation.enabled",
            "false");

    private static final Map<String, String> LOCAL =
            Map.of("spark.driver.bindAddress", "127.0.0.1", "spark.driver.host", "127.0.0.1");

    /** As in the driver, so that no JDBC driver converts a value by the zone or the locale of a worker. */
    private static final String EXECUTOR_OPTIONS =
            "-Duser.timezone=UTC -Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8";

    private SparkSettings() {}

    /** The project's settings, and over them those of spark-submit. */
    static Map<String, String> ofUser(Pipeline pipeline) {
        Map<String, String> settings = new HashMap<>(pipeline.spark());
        System.getProperties().stringPropertyNames().stream()
                .filter(key -> key.startsWith("spark."))
                .forEach(key -> settings.put(key, System.getProperty(key)));
        return settings;
    }

    static SparkConf toStart(Pipeline pipeline, Storage storage) {
        SparkConf conf = new SparkConf(false);
        DEFAULTS.forEach(conf::set);
        storage.settings().forEach((key, value) -> conf.set(HADOOP_PREFIX + key, value));
        ofUser(pipeline).forEach(conf::set);
        add(conf, "spark.sql.extensions", ",", List.of("io.delta.sql.DeltaSparkSessionExtension"));
        // A second copy of a task would be a session beyond the cap.
        conf.set("spark.speculation", "false");
        if (conf.get("spark.master").startsWith("local")) {
            LOCAL.forEach(conf::setIfMissing);
        } else {
            add(conf, "spark.jars", ",", ShippedJars.ofThisJvm());
            add(conf, "spark.executor.defaultJavaOptions", " ", List.of(EXECUTOR_OPTIONS));
            // The JVM takes the encoding of file names from the locale alone.
            conf.setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8");
        }
        return conf;
    }

    /** Adds to a setting that is a list, and keeps what the user has in it. */
    private static void add(SparkConf conf, String key, String separator, List<String> values) {
        String users = conf.get(key, "");
        conf.set(
                key,
                Stream.concat(Stream.of(users), values.stream().filter(value -> !users.contains(value)))
                        .filter(part -> !part.isEmpty())
                        .collect(joining(separator)));
    }

    /**
     * For the session that keeps {@code sink.table}. Spark's default catalog ends with the process, so this one is Hive's; where the user
     * names none, an embedded one in the project's folder, whatever the working folder is.
     */
    static Map<String, String> ofCatalog(Pipeline pipeline, Storage storage) {
        Map<String, String> settings = new HashMap<>(storage.settings());
        settings.putAll(ofUser(pipeline));
        settings.putIfAbsent("spark.sql.catalogImplementation", "hive");
        if (Thread.currentThread().getContextClassLoader().getResource("hive-site.xml") == null) {
            Path folder = pipeline.connection().folder().toAbsolutePath();
            settings.putIfAbsent(
                    "javax.jdo.option.ConnectionURL",
                    "jdbc:derby:;databaseName=" + folder.resolve("metastore_db") + ";create=true");
            settings.putIfAbsent(
                    "spark.sql.warehouse.dir",
                    settings.getOrDefault("hive.metastore.warehouse.dir", "file:" + folder.resolve("spark-warehouse")));
        }
        return settings;
    }
}
