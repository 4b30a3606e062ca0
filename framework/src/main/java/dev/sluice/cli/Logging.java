package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.error.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.logging.LogManager;

/** Silences Spark and the other libraries, or lets them speak on standard error without secrets. */
final class Logging {
    private Logging() {}

    /** Must run before any library asks for a logger. */
    static void setUp(boolean verbose, OutputStream err) {
        PrintStream scrubbed = new PrintStream(new Scrubbing(err), true, UTF_8);
        System.setErr(scrubbed);
        // Some libraries print to standard output, which holds only results.
        System.setOut(verbose ? scrubbed : new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        System.setProperty(
                "log4j2.configurationFile",
                "classpath:dev/sluice/cli/log4j2-" + (verbose ? "verbose" : "off") + ".properties");
        if (!verbose) {
            // With no logger behind SLF4J, a run that does not need Spark never pays for starting Log4j.
            System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
            System.setProperty("slf4j.internal.verbosity", "WARN");
            LogManager.getLogManager().reset();
        }
    }

    /** Holds text back until a line ends, so that no secret is cut in two. */
    private static final class Scrubbing extends ByteArrayOutputStream {
        private final OutputStream target;

        Scrubbing(OutputStream target) {
            this.target = target;
        }

        @Override
        public synchronized void flush() throws IOException {
            if (count > 0 && buf[count - 1] == '\n') {
                target.write(Secrets.scrub(toString(UTF_8)).getBytes(UTF_8));
                target.flush();
                reset();
            }
        }
    }
}
