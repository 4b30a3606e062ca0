import dev.sluice.Sluice;
import dev.sluice.plan.RunOptions;
import dev.sluice.report.RunReport;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.SpecLoader;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Runs a spec on a job's own session, and goes on to use the table. */
public final class LoadOrders {
    public static void main(String[] args) {
        Pipeline pipeline = new SpecLoader(System.getenv()).load(Path.of(args[0]));
        SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .getOrCreate();
        try (Sluice sluice = Sluice.on(spark)) {
            RunReport report = sluice.run(pipeline, RunOptions.DEFAULT);
            if (report.status() == RunReport.Status.FAILED) {
                throw new IllegalStateException(report.error());
            }
            long rows = spark.read().format("delta").load(pipeline.sink().path()).count();
            System.out.println(report.name() + " is " + report.status() + ", and has " + rows + " rows");
        } finally {
            spark.stop();
        }
    }
}
