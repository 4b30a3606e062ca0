package dev.sluice.production;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.sluice.report.RunReport;
import dev.sluice.testing.Lab;
import dev.sluice.testing.Servers;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSpark;
import io.delta.tables.DeltaTable;
import io.delta.tables.DeltaTableBuilder;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --adopt}, on tables that delta-spark made as a hand-written job would. */
class AdoptionTest {
    @TempDir
    Path folder;

    private final TestDatabase db = Servers.postgres().newDatabase();
    private final SparkSession spark = TestSpark.session().newSession();
    private Lab lab;
    private String table;

    @BeforeEach
    void makeSource() {
        db.execute(
                "CREATE TABLE t (id bigint PRIMARY KEY, v text, amount int, ts timestamptz)",
                "INSERT INTO t SELECT n, 'v' || n, n, '2020-01-01Z' FROM generate_series(1, 20) n");
        lab = new Lab(db, folder).spec("source: {table: t}", "watermark: {column: ts}", "sink: {onDelete: delete}");
        table = "delta.`" + lab.sinkFolder() + "`";
    }

    private DeltaTableBuilder oldTable() {
        return DeltaTable.create(spark)
                .location(lab.sinkFolder().toString())
                .addColumn("id", "bigint", false)
                .addColumn("v", "string")
                .addColumn("amount", "int")
                .addColumn("ts", "timestamp");
    }

    /** The job's last load: row 1 is stale, row 20 is missing, and row 0 has left the source. */
    private void oldLoad() {
        spark.sql(
                        "SELECT id, if(id = 1, 'stale', 'v' || id) v, int(id) amount, timestamp'2020-01-01 00:00:00Z' ts FROM range(0, 20, 1, 1)")
                .write()
                .format("delta")
                .mode("append")
                .save(lab.sinkFolder().toString());
    }

    private List<String> query(String sql) {
        return spark.sql(sql.formatted(table)).collectAsList().stream()
                .map(row -> row.mkString("|"))
                .toList();
    }

    private List<String> description() {
        return spark
                .sql("DESCRIBE DETAIL " + table)
                .select(
                        "id",
                        "partitionColumns",
                        "clusteringColumns",
                        "minReaderVersion",
                        "minWriterVersion",
                        "tableFeatures")
                .collectAsList()
                .stream()
                .map(Row::toString)
                .toList();
    }

    @Test
    void keepsColumnMappingTheFeedGeneratedColumnsAndConstraints() {
        oldTable()
                .addColumn(DeltaTable.columnBuilder(spark, "half")
                        .dataType("bigint")
                        .generatedAlwaysAs("id % 2")
                        .build())
                .partitionedBy("half")
                .property("delta.columnMapping.mode", "name")
                .property("delta.enableChangeDataFeed", "true")
                .execute();
        oldLoad();
        spark.sql("ALTER TABLE " + table + " ADD CONSTRAINT sane CHECK (amount >= 0)");
        List<String> before = description();
        assertThat(lab.error()).contains("Sluice did not make the table", "--adopt");

        RunReport adopted = lab.run("--adopt");

        assertThat(adopted.rows()).isEqualTo(new RunReport.Rows(20, 1, 1, 1));
        assertThat(adopted.version()).isEqualTo(3);
        lab.assertEqualsSource("t", "id", "v", "amount");
        assertThat(lab.rows("id", "half")).contains("1|1", "2|0", "20|0");
        assertThat(query("SELECT _change_type, id, v, half FROM table_changes('%s', 3)"))
                .containsExactlyInAnyOrder(
                        "delete|0|v0|0", "update_preimage|1|stale|1", "update_postimage|1|v1|1", "insert|20|v20|0");
        assertThat(lab.run().status()).isEqualTo(RunReport.Status.UNCHANGED);

        db.execute("UPDATE t SET amount = -1, ts = now() WHERE id = 2");
        assertThat(lab.error()).contains("CHECK constraint sane", "amount : -1");

        db.execute("UPDATE t SET amount = 7 WHERE id = 2", "ALTER TABLE t ADD \"Line No\" int DEFAULT 3");
        lab.run();
        lab.assertEqualsSource("t", "id", "amount");
        assertThat(lab.rows("Line No")).containsOnly("3");
        assertThat(description()).isEqualTo(before);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "comment=plain",
                "delta.columnMapping.mode=id",
                "delta.enableDeletionVectors=true delta.enableChangeDataFeed=true",
                "delta.enableRowTracking=true delta.enableDeletionVectors=true delta.enableInCommitTimestamps=true delta.checkpointPolicy=v2"
            })
    void keepsTheProtocolAndTheHistory(String properties) {
        DeltaTableBuilder old = oldTable();
        Splitter.on(' ').withKeyValueSeparator('=').split(properties).forEach(old::property);
        old.execute();
        oldLoad();
        List<String> before = description();

        assertThat(lab.run("--adopt").rows()).isEqualTo(new RunReport.Rows(20, 1, 1, 1));
        db.execute("UPDATE t SET v = 'new', ts = now() WHERE id = 5", "DELETE FROM t WHERE id = 6");
        assertThat(lab.run().rows().updated()).isEqualTo(1);

        lab.assertEqualsSource("t", "id", "v", "amount");
        assertThat(query("SELECT count(*), max(v) FILTER (WHERE id = 5) FROM %s"))
                .containsExactly("19|new");
        assertThat(query("SELECT v FROM %s VERSION AS OF 1 WHERE id = 1")).containsExactly("stale");
        assertThat(description()).isEqualTo(before);
    }

    @Tag("slow")
    @Test
    void overwritesATableWhoseColumnWasRenamed() {
        oldTable()
                .property("delta.columnMapping.mode", "name")
                .property("delta.enableChangeDataFeed", "true")
                .clusterBy("id")
                .execute();
        oldLoad();
        spark.sql("ALTER TABLE " + table + " RENAME COLUMN v TO label");
        List<String> before = description();
        lab.spec("source: {table: t}", "transform: {rename: {v: label}}").run("--adopt");

        assertThat(query("SELECT count(*), max(label) FILTER (WHERE id = 1) FROM %s"))
                .containsExactly("20|v1");
        assertThat(description()).isEqualTo(before);
    }

    @Tag("slow")
    @Test
    void neverRenumbersAnIdentityColumn() {
        oldTable()
                .addColumn(DeltaTable.columnBuilder(spark, "sk")
                        .dataType(DataTypes.LongType)
                        .generatedAlwaysAsIdentity()
                        .build())
                .execute();
        oldLoad();
        assertThat(lab.error("--adopt")).contains("identity column 'sk'", "'append'");

        lab.spec("source: {table: t}", "watermark: {column: ts}", "sink: {mode: append}")
                .run("--adopt");
        assertThat(lab.rows("sk")).hasSize(22).doesNotHaveDuplicates().doesNotContain("null");
    }
}
