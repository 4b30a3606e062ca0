package dev.sluice.report;

import static dev.sluice.report.Reports.NOW;
import static dev.sluice.report.Reports.failed;
import static dev.sluice.report.Reports.loaded;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.error.Secrets;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenderingTest {
    private static final RunReport RUN = loaded("orders", 1_200, 1, 100, 100, 400);

    @Test
    void aLoadSaysWhatChangedAndWhereTheRowsAre() {
        assertThat(RunText.of(RUN)).isEqualTo("""
                orders: loaded in 2.9 s: 1,200 rows read, 1,000 inserted, 150 updated, 0 deleted
                  3 splits of 200 to 800 rows; the slowest took 4.0 times the median
                  1,000,000 rows in /lake/orders, version 7""");
    }

    @Test
    void theSummaryLinesUp() {
        assertThat(RunText.summary(List.of(RUN, failed("größe", "no")))).isEqualTo("""
                Pipeline  Status   Read  Inserted  Updated  Deleted   In table    Time
                orders    loaded  1,200     1,000      150        0  1,000,000   2.9 s
                größe     failed      0         0        0        0          -  0.30 s
                1 loaded, 1 failed""");
    }

    @Test
    void aPlanShowsEachSplitAndPromise() {
        PlanReport plan = new PlanReport(
                "orders",
                "shop.orders",
                "/lake/orders",
                "merge",
                List.of("id"),
                "load",
                "All rows.",
                "direct",
                2,
                "range",
                "The key is dense.",
                2_000,
                List.of(
                        new PlanReport.PlannedSplit("SELECT 1\nFROM a", 1_000),
                        new PlanReport.PlannedSplit("SELECT 2", -1)),
                List.of(new PlanReport.PlannedColumn("id", "int4", "int", null)),
                List.of(),
                List.of(new PlanReport.Promise("No change is skipped", false, "Only the lookback.")),
                List.of("No index on ts."));
        assertThat(PlanText.of(plan))
                .contains(
                        "Mode    merge, by id",
                        "Splits: 2 by range, about 2,000 rows\n  The key is dense.\n  #1, about 1,000 rows\n    SELECT 1\n    FROM a\n  #2, an unknown number of rows",
                        "id    int4         int",
                        "NO   No change is skipped: Only the lookback.",
                        "Warnings\n  No index on ts.")
                .doesNotContain("Schema changes");
    }

    @Test
    void verifyNamesTheKeys() {
        VerifyReport.Keys none = new VerifyReport.Keys(0, List.of());
        assertThat(SinkText.of(new VerifyReport(
                        "orders",
                        VerifyReport.Status.DIFFERENT,
                        9,
                        2,
                        none,
                        new VerifyReport.Keys(3, List.of("id=1", "id=2")),
                        none,
                        10)))
                .contains("different", "2 pending", "3 rows with other values: id=1; id=2; ...", "--repair")
                .doesNotContain("missing");
    }

    @Test
    void aValueCannotBreakALineOrSteerTheTerminal() {
        assertThat(SinkText.of(new Preview("t", List.of("a", "b"), List.of(Arrays.asList("x\n\033[2J", null)))))
                .isEqualTo("a              b\nx\\n\\x1b[2J  NULL\n(1 row of t)");
    }

    @Test
    void jsonStaysJsonWithoutItsSecrets() throws IOException {
        Secrets.remember("quo\"te\\d-secret");
        JsonNode json = new ObjectMapper().readTree(Json.line(failed("orders", "said quo\"te\\d-secret\nand more")));
        assertThat(json.get("error").asText()).isEqualTo("said ***\nand more");
        assertThat(json.get("status").asText()).isEqualTo("failed");
    }

    @Test
    void metricsKeepTheLastSuccessOfAFailedRun() {
        assertThat(Metrics.of(
                        List.of(
                                new Metrics.Entry(RUN, RUN.watermark(), RUN.startedAt()),
                                new Metrics.Entry(failed("a\"b", "no"), "1234", "1970-01-01T00:01:00Z")),
                        NOW))
                .contains(
                        "sluice_rows_read{pipeline=\"orders\"} 1200\n",
                        "sluice_run_seconds{pipeline=\"orders\"} 2.900\n",
                        "sluice_split_skew_ratio{pipeline=\"orders\"} 4.0\n",
                        "sluice_watermark_age_seconds{pipeline=\"orders\"} 3630\n# HELP",
                        "sluice_run_failed{pipeline=\"a\\\"b\"} 1\n",
                        "sluice_last_success_timestamp_seconds{pipeline=\"a\\\"b\"} 60\n");
    }

    @Test
    void theBarFillsOnlyWithTheLastSplit() {
        assertThat(new ProgressText(5_000, 10_000, 1, 4, 2_000).bar())
                .isEqualTo("[########--------] 5,000 rows, 2,500/s, 1/4 splits");
        assertThat(new ProgressText(5_000, 10, 3, 4, 0).bar()).contains("#-]");
        assertThat(new ProgressText(0, -1, 4, 4, 0).bar()).contains("##]");
    }
}
