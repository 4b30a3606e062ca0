package dev.sluice.run;

import static java.util.Objects.requireNonNull;

import dev.sluice.delta.DeltaTable;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Pipeline;
import java.net.URI;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.parser.ParseException;

/** Finds a sink's place, and gives it its name in Spark's catalog. Only {@code sink.table} alone needs Spark to find. */
record SinkCatalog(SparkRuntime spark, Pipeline pipeline) {
    DeltaTable locate() {
        String path = pipeline.sink().path();
        return new DeltaTable(spark.storage(pipeline), path != null ? path : locationByName());
    }

    private String locationByName() {
        SparkSession session = spark.session(pipeline, 0);
        SessionCatalog catalog = session.sessionState().catalog();
        TableIdentifier name = identifier(session);
        try {
            createDatabase(session, name);
            URI location = catalog.tableExists(name)
                    ? catalog.getTableMetadata(name).location()
                    : catalog.defaultTablePath(name);
            return new org.apache.hadoop.fs.Path(location).toString();
        } catch (org.apache.spark.sql.AnalysisException e) {
            throw new SluiceException("Cannot look up sink.table: " + e.getSimpleMessage(), e);
        }
    }

    /** Called before anything is written: a name that is taken by another table stops the run. */
    boolean needsRegistering(DeltaTable table) {
        if (pipeline.sink().table() == null) {
            return false;
        }
        SparkSession session = spark.session(pipeline, 0);
        if (!session.sessionState().catalog().tableExists(identifier(session))) {
            return true;
        }
        DeltaTable named = new DeltaTable(table.storage(), locationByName());
        if (!named.root().equals(table.root())) {
            throw new SluiceException("The catalog's table " + pipeline.sink().table() + " is at " + named
                    + ", and sink.path is " + table + ". Leave sink.path out, or choose another name.");
        }
        return false;
    }

    void register(DeltaTable table) {
        SparkSession session = spark.session(pipeline, 0);
        TableIdentifier name = identifier(session);
        createDatabase(session, name);
        session.catalog().createTable(name.quotedString(), table.root().toString(), "delta");
    }

    private static void createDatabase(SparkSession session, TableIdentifier name) {
        if (name.database().isDefined()
                && !session.sessionState()
                        .catalog()
                        .databaseExists(name.database().get())) {
            session.sql("CREATE DATABASE IF NOT EXISTS "
                    + TableIdentifier.apply(name.database().get()).quotedString());
        }
    }

    private TableIdentifier identifier(SparkSession session) {
        try {
            return session.sessionState()
                    .sqlParser()
                    .parseTableIdentifier(requireNonNull(pipeline.sink().table()));
        } catch (ParseException e) {
            throw new SluiceException(
                    "sink.table '" + pipeline.sink().table()
                            + "' is not a name such as bronze.orders. Put backticks around a part with other characters.",
                    e);
        }
    }
}
