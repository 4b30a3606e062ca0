package dev.sluice.production;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.report.RunReport;
import dev.sluice.testing.Lab;
import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsFileTest {
    @Test
    void aFailedRunKeepsTheLastSuccessAndTheWatermark(@TempDir Path folder) throws IOException {
        TestDatabase db = Servers.postgres().newDatabase();
        db.execute(
                "CREATE TABLE t (id int PRIMARY KEY, ts timestamptz)",
                "INSERT INTO t SELECT n, now() - interval '10 days' FROM generate_series(1, 100) n");
        Lab lab =
                new Lab(db, folder).spec("source: {table: t}", "watermark: {column: ts}", "split: {numPartitions: 2}");
        Path file = Files.createDirectory(folder.resolve("metrics")).resolve("sluice.prom");

        RunReport run = lab.run("--metrics", file.toString());
        double started = (double) Instant.parse(run.startedAt()).getEpochSecond();
        assertThat(gauges(file))
                .containsEntry("run_failed", 0.0)
                .containsEntry("rows_read", 100.0)
                .containsEntry("table_rows", 100.0)
                .containsEntry("run_seconds", run.millis() / 1000.0)
                .containsEntry("last_success_timestamp_seconds", started)
                .containsKey("split_skew_ratio");

        db.execute("DROP TABLE t");
        lab.error("--metrics", file.toString());
        assertThat(gauges(file))
                .containsEntry("run_failed", 1.0)
                .containsEntry("last_success_timestamp_seconds", started);
        assertThat(gauges(file).get("watermark_age_seconds")
                        / Duration.ofDays(1).toSeconds())
                .isBetween(9.9, 10.1);
        assertThat(file.getParent().toFile().list()).containsExactly("sluice.prom");
        assertThat(Files.getPosixFilePermissions(file))
                .as("an exporter runs as another user")
                .isEqualTo(Files.getPosixFilePermissions(lab.specFile()));
    }

    private static Map<String, Double> gauges(Path file) throws IOException {
        return Pattern.compile("(?m)^sluice_(\\w+)\\{pipeline=\"t\"} (\\S+)$")
                .matcher(Files.readString(file))
                .results()
                .collect(toMap(line -> line.group(1), line -> Double.valueOf(line.group(2))));
    }
}
