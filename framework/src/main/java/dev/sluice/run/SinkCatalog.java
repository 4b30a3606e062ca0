package dev.sluice.run;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.sluice.delta.DeltaTable;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Pipeline;
import dev.sluice.state.CatalogName;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.delta.DeltaTableUtils;

/** Finds a sink's place, and gives it its name in Spark's catalog. Only {@code sink.table} alone needs Spark to find. */
record SinkCatalog(SparkRuntime spark, Pipeline pipeline) {
    DeltaTable locate() {
        String path = pipeline.sink().path();
        return new DeltaTable(
                spark.storage(pipeline),
                path != null
                        ? path
                        : ask((session, name) ->
                                        location(session, name).orElseGet(() -> defaultLocation(session, name)))
                                .toString());
    }

    /** Called before anything is written: a name that is taken by another table stops the run. */
    boolean needsRegistering(DeltaTable table) {
        if (pipeline.sink().table() == null) {
            return false;
        }
        Optional<Path> location = ask(this::location);
        if (location.isEmpty()) {
            return true;
        }
        DeltaTable named = new DeltaTable(table.storage(), location.get().toString());
        if (!named.root().equals(table.root())) {
            throw new SluiceException("The catalog's table " + name() + " is at " + named + ", and sink.path is "
                    + table + ". Leave sink.path out, or choose another name.");
        }
        return false;
    }

    void register(DeltaTable table) {
        ask((session, name) -> {
            if (name.database().isDefined()
                    && !catalog(session).databaseExists(name.database().get())) {
                session.sql("CREATE DATABASE IF NOT EXISTS "
                        + TableIdentifier.apply(name.database().get()).quotedString());
            }
            return session.catalog()
                    .createTable(name.quotedString(), table.root().toString(), "delta");
        });
        new CatalogName(table).keep(name());
    }

    /** For a run that commits nothing: the name may be new in the spec, or the last run killed before it gave it. */
    void catchUp(DeltaTable table) {
        if (pipeline.sink().table() == null || (pipeline.sink().path() != null && new CatalogName(table).is(name()))) {
            return;
        }
        if (needsRegistering(table)) {
            register(table);
        } else {
            new CatalogName(table).keep(name());
        }
    }

    /** Empty if the catalog does not have the name. */
    private Optional<Path> location(SparkSession session, TableIdentifier name) throws AnalysisException {
        if (!catalog(session).tableExists(name)) {
            return Optional.empty();
        }
        CatalogTable table = catalog(session).getTableMetadata(name);
        if (!DeltaTableUtils.isDeltaTable(table)) {
            throw new SluiceException(
                    "The catalog's " + name()
                            + " is not a Delta table. Choose another name for sink.table, or convert it to Delta and run with --adopt.");
        }
        return Optional.of(new Path(table.location()));
    }

    /** Where Spark would put the table. It makes no database, since {@code plan} and {@code status} ask too. */
    private static Path defaultLocation(SparkSession session, TableIdentifier name) {
        SessionCatalog catalog = catalog(session);
        if (name.database().isEmpty() || catalog.databaseExists(name.database().get())) {
            return new Path(catalog.defaultTablePath(name));
        }
        return new Path(
                new Path(
                        session.conf().get("spark.sql.warehouse.dir"),
                        name.database().get().toLowerCase(Locale.ROOT) + ".db"),
                name.table().toLowerCase(Locale.ROOT));
    }

    private interface Question<T> {
        T to(SparkSession session, TableIdentifier name) throws AnalysisException;
    }

    private <T> T ask(Question<T> question) {
        SparkSession before = SparkSession.getActiveSession().getOrElse(() -> null);
        try {
            SparkSession session = spark.catalogSession(pipeline);
            return question.to(session, session.sessionState().sqlParser().parseTableIdentifier(name()));
        } catch (ParseException e) {
            throw new SluiceException(
                    "sink.table '" + name()
                            + "' is not a name such as bronze.orders. Put backticks around a part with other characters.",
                    e);
        } catch (SluiceException e) {
            throw e;
        } catch (AnalysisException | RuntimeException e) {
            throw new SluiceException(
                    "Cannot use Spark's catalog for sink.table " + name() + ": "
                            + Failures.firstLine(Throwables.getRootCause(e))
                            + " Check the metastore's settings. The embedded one serves one process at a time.",
                    e);
        } finally {
            SparkSession.setActiveSession(before);
        }
    }

    private static SessionCatalog catalog(SparkSession session) {
        return session.sessionState().catalog();
    }

    private String name() {
        return requireNonNull(pipeline.sink().table());
    }
}
