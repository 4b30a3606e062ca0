package dev.sluice.testing;

import com.google.common.base.Suppliers;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;

/** The plain Spark and Delta session that all tests share. Never stop it. */
public final class TestSpark {
    private static final Supplier<SparkSession> SESSION = Suppliers.memoize(() -> SparkSession.builder()
            .master("local[2]")
            .appName("sluice-tests")
            .config("spark.driver.host", Daemon.LOOPBACK)
            .config("spark.driver.bindAddress", Daemon.LOOPBACK)
            .config("spark.ui.enabled", false)
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .config("spark.sql.warehouse.dir", "target/warehouse/" + UUID.randomUUID())
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.databricks.delta.snapshotPartitions", 1)
            .getOrCreate());

    private TestSpark() {}

    public static SparkSession session() {
        return SESSION.get();
    }
}
