package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.error.Secrets;
import dev.sluice.report.Json;
import java.io.OutputStream;
import java.io.PrintStream;

/** Standard output for results, and standard error for the rest: UTF-8, without secrets, and clear of the progress bar. */
final class Console {
    private static final String ERASE_LINE = "\r\033[K";
    private static final String NO_WRAP = "\033[?7l";
    private static final String WRAP = "\033[?7h";

    private final PrintStream out;
    private final PrintStream err;
    private String bar = "";

    Console(OutputStream out, OutputStream err) {
        this.out = new PrintStream(out, true, UTF_8);
        this.err = new PrintStream(err, true, UTF_8);
    }

    void result(String text) {
        print(out, Secrets.scrub(text));
    }

    void json(Object report) {
        print(out, Json.line(report));
    }

    void note(String text) {
        print(err, Secrets.scrub(text));
    }

    /** Keeps a line below all other output; an empty one takes it away. */
    synchronized void bar(String line) {
        if (!bar.isEmpty() || !line.isEmpty()) {
            err.print(ERASE_LINE + NO_WRAP + Secrets.scrub(line) + WRAP);
        }
        bar = line;
    }

    private synchronized void print(PrintStream stream, String text) {
        String shown = bar;
        bar("");
        stream.print(text + "\n");
        bar(shown);
    }
}
