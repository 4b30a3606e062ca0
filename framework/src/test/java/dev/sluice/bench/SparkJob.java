package dev.sluice.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.min;

import io.delta.tables.DeltaTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The job that one writes by hand: real bounds, {@code partitionColumn}, {@code fetchsize}, then Delta's writer, or
 * {@code MERGE} if the table exists. Arguments: URL, user, the lake's folder, tables.
 */
final class SparkJob {
    private static final boolean EXPERT = Boolean.getBoolean("bench.expert");
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int PARTITIONS = Math.max(EXPERT ? 16 : 8, CORES);

    private final SparkSession spark = session();
    private final String url;
    private final String user;

    private SparkJob(String url, String user) {
        // Spark has no dialect for jdbc:mariadb:, and would quote names as strings.
        this.url = url.replaceFirst("^jdbc:mariadb:(.*)", "jdbc:mysql:$1?permitMysqlScheme");
        this.user = user;
    }

    public static void main(String[] args) throws SQLException {
        SparkJob job = new SparkJob(args[0], args[1]);
        List<String> tables = List.of(args).subList(3, args.length);
        for (String table : tables) {
            Path sink = Path.of(args[2], table);
            if (Files.exists(sink)) {
                job.merge(table, sink.toString());
            } else {
                // Many tables at once are small ones, which nobody would partition.
                DataFrameReader reader = tables.size() > 1 ? job.reader(table) : job.partitionedReader(table);
                reader.load().write().format("delta").save(sink.toString());
            }
        }
        job.spark.stop();
    }

    private static SparkSession session() {
        SparkSession.Builder builder = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        if (EXPERT) {
            builder.config("spark.sql.shuffle.partitions", CORES)
                    .config("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
                    .config("spark.databricks.delta.snapshotPartitions", 1)
                    .config("spark.databricks.delta.merge.materializeSource", "none")
                    .config("spark.databricks.delta.properties.defaults.enableDeletionVectors", true);
        }
        return builder.getOrCreate();
    }

    private DataFrameReader reader(String table) {
        return spark.read()
                .format("jdbc")
                .option("url", url)
                .option("driver", url.startsWith("jdbc:mysql:") ? "org.mariadb.jdbc.Driver" : "org.postgresql.Driver")
                .option("user", user)
                .option("password", password())
                .option("dbtable", table)
                .option("fetchsize", 10_000);
    }

    private DataFrameReader partitionedReader(String table) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, user, password());
                Statement statement = connection.createStatement();
                ResultSet bounds = statement.executeQuery("SELECT min(id), max(id) FROM " + table)) {
            bounds.next();
            return reader(table)
                    .option("partitionColumn", "id")
                    .option("lowerBound", bounds.getLong(1))
                    .option("upperBound", bounds.getLong(2))
                    .option("numPartitions", PARTITIONS);
        }
    }

    private void merge(String table, String sink) throws SQLException {
        DeltaTable target = DeltaTable.forPath(spark, sink);
        Object watermark = target.toDF().agg(max("updated_at")).first().get(0);
        Dataset<Row> changes = (EXPERT ? reader(table) : partitionedReader(table))
                .load()
                .where(col("updated_at").gt(lit(watermark)));
        Column condition = col("t.id").equalTo(col("s.id"));
        if (EXPERT) {
            changes = changes.localCheckpoint();
            Row keys = changes.agg(min("id"), max("id")).first();
            if (keys.isNullAt(0)) {
                return;
            }
            condition = condition.and(col("t.id").between(keys.get(0), keys.get(1)));
        }
        target.as("t")
                .merge(changes.as("s"), condition)
                .whenMatched()
                .updateAll()
                .whenNotMatched()
                .insertAll()
                .execute();
    }

    private static String password() {
        return System.getenv(Contender.PASSWORD_VARIABLE);
    }
}
