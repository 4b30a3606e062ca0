package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.sluice.Sluice;
import dev.sluice.plan.RunOptions;
import dev.sluice.report.RunReport;
import dev.sluice.spec.Pipeline;
import dev.sluice.testing.Await;
import dev.sluice.testing.TestSpark;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.jdk.javaapi.CollectionConverters;

class JavaApiTest {
    @TempDir
    Path folder;

    private final SparkSession spark = TestSpark.session().newSession();

    @Test
    void usesTheJobsCatalogAndLeavesItsSessionAlone() throws IOException {
        Orders orders = new Orders(folder);
        Pipeline pipeline = orders.pipeline(Map.of("table", "Api_Bronze.Orders"));
        spark.sql("SET TIME ZONE 'Asia/Tokyo'");
        Map<String, String> settings = CollectionConverters.asJava(spark.conf().getAll());

        try (Sluice sluice = Sluice.on(spark)) {
            sluice.plan(pipeline, RunOptions.DEFAULT);
            assertThat(spark.catalog().databaseExists("api_bronze"))
                    .as("plan writes nothing")
                    .isFalse();
            RunReport load = sluice.run(pipeline, RunOptions.DEFAULT);
            assertThat(load.error()).isNull();
            assertThat(load.rows().inserted()).isEqualTo(Orders.ROWS);
            orders.change();
            assertThat(sluice.run(pipeline, RunOptions.DEFAULT).rows().updated())
                    .isEqualTo(200);

            assertThat(sluice.run(
                                    orders.pipeline(Map.of("table", "api_bronze.orders", "path", "elsewhere")),
                                    RunOptions.DEFAULT)
                            .error())
                    .contains("The catalog's table api_bronze.orders is at", "api_bronze.db/orders");
            spark.sql("CREATE TABLE api_bronze.plain (id int) USING parquet");
            assertThat(sluice.run(orders.pipeline(Map.of("table", "api_bronze.plain")), RunOptions.DEFAULT)
                            .error())
                    .contains("api_bronze.plain is not a Delta table");
            assertThat(sluice.run(orders.pipeline(Map.of("table", "a.b.c.d")), RunOptions.DEFAULT)
                            .error())
                    .contains("is not a name such as bronze.orders");
        }

        assertThat(spark.table("api_bronze.orders").filter("status = 'PAID'").count())
                .isEqualTo(200);
        assertThat(Sets.symmetricDifference(
                        CollectionConverters.asJava(spark.conf().getAll()).entrySet(), settings.entrySet()))
                .isEmpty();
        assertThat(spark.sparkContext().getJobTags().isEmpty()).isTrue();
        assertThat(SparkSession.active()).isSameAs(spark);
    }

    @Test
    void cancelEndsARunAndLeavesTheJobItsSpark() throws Exception {
        Orders orders = new Orders(folder);
        Pipeline pipeline = orders.pipeline(Map.of("path", "lake"));
        try (Sluice sluice = Sluice.on(spark);
                Connection gate = orders.closeGate()) {
            CompletableFuture<RunReport> run =
                    CompletableFuture.supplyAsync(() -> sluice.run(pipeline, RunOptions.DEFAULT));
            Await.until("reads at the gate", () -> orders.readsAtGate() == 2 || run.isDone());
            sluice.cancel();
            Await.until("the run to end", run::isDone);
            assertThat(run.get().error()).containsIgnoringCase("cancel");
            Await.until("the statements to be cancelled", () -> orders.readsAtGate() == 0);
        }
        assertThat(folder.resolve("lake/_delta_log")).doesNotExist();
        assertThat(spark.range(3).count()).isEqualTo(3);
    }
}
