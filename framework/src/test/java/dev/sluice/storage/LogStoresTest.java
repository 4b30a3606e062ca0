package dev.sluice.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.SluiceException;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogStoresTest {
    private static void check(Map<String, String> spark, String sink) {
        new LogStores(spark).requireSafe(Storage.of(Map.of()), new Path(sink));
    }

    @ParameterizedTest
    @CsvSource({
        "oss://lake/t, spark.app.name, any, spark.delta.logStore.oss.impl",
        "s3a://lake/t, spark.delta.logStore.s3a.impl, io.delta.storage.S3SingleDriverLogStore, only the writers of one JVM",
        "s3a://lake/t, spark.delta.logStore.class, any.Store, spark.delta.logStore.class"
    })
    void refusesWhatLetsTwoRunsCommit(String sink, String key, String value, String advice) {
        assertThatThrownBy(() -> check(Map.of(key, value), sink))
                .isInstanceOf(SluiceException.class)
                .hasMessageContainingAll("Nothing was written to " + sink, advice);
    }

    @Test
    void aLogStoreThatTheUserNamesServesKernelToo() {
        Map<String, String> spark = Map.of("spark.delta.logStore.oss.impl", "my.Store");
        check(spark, "oss://lake/t");
        assertThat(new LogStores(spark).forKernel())
                .containsEntry("io.delta.kernel.logStore.oss.impl", "my.Store")
                .containsEntry("io.delta.kernel.logStore.s3a.impl", ConditionalPutLogStore.class.getName());
    }

    @Test
    void addsNothingThatDeltaWouldRefuseBesideAStoreForAllSchemes() {
        assertThat(new LogStores(Map.of("spark.delta.logStore.class", "my.Store")).forSpark(scheme -> true))
                .isEmpty();
    }
}
