package dev.sluice.run;

import io.delta.tables.DeltaTable;
import org.apache.spark.sql.SparkSession;

/** Delta's own OPTIMIZE and VACUUM. */
final class Maintenance {
    private Maintenance() {}

    static void compactAndVacuum(SparkSession session, String location) {
        // Files that are large enough stay in their key ranges, which is what keeps merges cheap.
        session.conf().set("spark.databricks.delta.optimize.minFileSize", 16 << 20);
        session.conf().set("spark.databricks.delta.optimize.maxFileSize", 96 << 20);
        session.conf()
                .set(
                        "spark.sql.sources.parallelPartitionDiscovery.parallelism",
                        session.sparkContext().defaultParallelism());
        DeltaTable table = DeltaTable.forPath(session, location);
        table.optimize().executeCompaction();
        table.vacuum();
    }
}
