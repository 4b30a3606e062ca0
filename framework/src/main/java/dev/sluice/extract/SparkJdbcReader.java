package dev.sluice.extract;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.source.Wire;
import dev.sluice.type.BadValueException;
import dev.sluice.type.Batch;
import java.net.URL;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCDatabaseMetadata;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCOptions;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCPartition;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCRDD;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Option;
import scala.collection.immutable.Map$;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Spark's own JDBC source. It reads over the task's session, so that it is read-only and in the snapshot, and no
 * password is among Spark's options. It fetches text, since its own conversions move times and round decimals.
 */
record SparkJdbcReader(JDBCRDD rows, List<Wire> wires) implements SplitReader {
    /** No dialect of Spark's claims this, and the statement is already in the source's own. */
    private static final String URL = "jdbc:sluice:";

    static SparkJdbcReader of(SparkContext spark, Endpoint endpoint, String sql, List<Wire> wires, int fetchSize) {
        StructType schema = new StructType();
        for (Wire wire : wires) {
            schema = schema.add("c" + schema.size(), wire == Wire.TEXT ? DataTypes.StringType : DataTypes.BinaryType);
        }
        Duration timeout = requireNonNullElse(endpoint.queryTimeout(), Duration.ZERO);
        // Nothing is known yet of the rows' length; but an unknown driver may keep its first fetch size for good.
        int firstFetch = endpoint.dialect().directReader().isPresent() ? 1 : fetchSize;
        JDBCOptions options = new JDBCOptions(
                URL,
                "(" + sql + ") t",
                scala.collection.immutable.Map.from(CollectionConverters.asScala(Map.of(
                        // Spark wants the name of a driver that it can load, though it never connects through it.
                        "driver", "org.postgresql.Driver",
                        "fetchsize", String.valueOf(firstFetch),
                        "queryTimeout", String.valueOf(timeout.toSeconds())))));
        JDBCDatabaseMetadata unknown =
                new JDBCDatabaseMetadata(Option.empty(), Option.empty(), Option.empty(), Option.empty());
        JDBCRDD rows = new JDBCRDD(
                spark,
                new LentConnection(fetchSize),
                schema,
                schema.fieldNames(),
                new Predicate[0],
                new Partition[] {whole()},
                URL,
                options,
                unknown,
                Option.empty(),
                Option.empty(),
                0,
                new String[0],
                0,
                Map$.MODULE$.empty());
        return new SparkJdbcReader(rows, wires);
    }

    private static Partition whole() {
        return new JDBCPartition(null, 0);
    }

    @Override
    public void read(Session session, Batch into) {
        session.jdbc(connection -> {
            try {
                LentConnection.lend(
                        connection,
                        into,
                        () -> rows.compute(whole(), TaskContext.get()).foreach(row -> {
                            readRow(row, into);
                            return row;
                        }));
                return connection;
            } catch (Exception e) {
                // Spark throws the driver's checked exceptions undeclared, and sometimes wraps them.
                for (Throwable cause : Throwables.getCausalChain(e)) {
                    Throwables.throwIfInstanceOf(cause, SQLException.class);
                }
                throw e;
            }
        });
    }

    private void readRow(InternalRow row, Batch into) {
        for (int i = 0; i < wires.size(); i++) {
            if (row.isNullAt(i)) {
                into.vector(i).putNull();
                continue;
            }
            try {
                Wire wire = wires.get(i);
                byte[] bytes = wire == Wire.TEXT ? row.getUTF8String(i).getBytes() : row.getBinary(i);
                if (wire == Wire.TEXT || wire == Wire.UTF8) {
                    wire.putText(into.vector(i), bytes, 0, bytes.length);
                } else {
                    into.vector(i).putBytes(bytes);
                }
            } catch (BadValueException e) {
                into.reject(i, e);
            }
        }
        into.endRow();
    }
}
