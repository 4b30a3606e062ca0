package dev.sluice.run;

import com.google.common.base.Throwables;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.Pipeline;
import io.delta.kernel.exceptions.KernelException;
import java.io.IOException;
import java.io.InvalidClassException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.SparkBuildInfo;
import org.apache.spark.SparkException;
import org.apache.spark.SparkThrowable;

/** Finds, in whatever was thrown, what the user should be told. */
public final class Failures {
    private Failures() {}

    /** Runs a command's work, so that only a {@link SluiceException} comes out. */
    public static <T> T explained(Pipeline pipeline, Supplier<T> work) {
        try {
            return work.get();
        } catch (Exception | OutOfMemoryError | LinkageError e) {
            // Spark and Delta throw checked exceptions undeclared.
            throw explain(pipeline, e);
        }
    }

    private static SluiceException explain(Pipeline pipeline, Throwable failure) {
        List<Throwable> chain = new ArrayList<>(Throwables.getCausalChain(failure));
        for (Throwable cause : chain) {
            if (cause instanceof SluiceException explained) {
                return explained;
            }
        }
        Collections.reverse(chain);
        for (Throwable cause : chain) {
            if (cause instanceof OutOfMemoryError) {
                return new SluiceException(
                        "Java ran out of memory. Give it more, as in SLUICE_JAVA_OPTS=-Xmx8g, or lower source.maxConnections.",
                        failure);
            }
            if (cause instanceof ClassNotFoundException
                    || cause instanceof NoClassDefFoundError
                    || cause instanceof InvalidClassException) {
                return new SluiceException(
                        "A class is missing, or of another version (" + firstLine(cause)
                                + "). Put its jar into `drivers` or SLUICE_CLASSPATH; a cluster must run Spark "
                                + SparkBuildInfo.spark_version() + ".",
                        failure);
            }
            if (cause instanceof IOException) {
                String sink = pipeline.sink().path() != null
                        ? pipeline.sink().path()
                        : pipeline.sink().table();
                return new SluiceException(
                        "Cannot read or write the sink " + sink + " ("
                                + cause.getClass().getSimpleName() + ": " + firstLine(cause)
                                + "). Check the path, its permissions and the free space.",
                        failure);
            }
            if (cause instanceof KernelException
                    || cause instanceof SparkThrowable
                    || cause instanceof SparkException) {
                return new SluiceException(
                        firstLine(cause).replace("[USER_RAISED_EXCEPTION] ", "").replaceFirst(" ?SQLSTATE.*", ""),
                        failure);
            }
        }
        return new SluiceException(
                "This is a bug in Sluice. Please report it with this trace:\n"
                        + Throwables.getStackTraceAsString(failure),
                failure);
    }

    /** The message up to its first line that is not an item of a list, such as the values that break a constraint. */
    static String firstLine(Throwable failure) {
        return String.valueOf(failure.getMessage())
                .replace("\n - ", " ")
                .lines()
                .findFirst()
                .orElse("");
    }
}
