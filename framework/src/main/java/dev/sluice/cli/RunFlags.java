package dev.sluice.cli;

import dev.sluice.plan.RunOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that {@code run} and {@code plan} share. */
final class RunFlags {
    @Option(
            names = "--full-refresh",
            description = "Read everything and replace the rows. scd2 keeps its history, and mark its marked rows.")
    boolean fullRefresh;

    @Option(
            names = "--accept-change",
            description = "Go on after an edit to the spec that changes what old rows should be, and leave those rows.")
    boolean acceptChange;

    @Option(names = "--allow-empty", description = "Let a run empty a table that has rows.")
    boolean allowEmpty;

    @Option(names = "--ignore-window", description = "Read now, even outside the connection's window.")
    boolean ignoreWindow;

    @Option(
            names = "--adopt",
            description = "Take over a table that another pipeline or program made, with its history and layout.")
    boolean adopt;

    @Option(
            names = "--from",
            paramLabel = "A",
            description = "Read again the rows whose watermark is A or later. The saved watermark stays.")
    @Nullable
    String from;

    @Option(
            names = "--to",
            paramLabel = "B",
            description = "Read again the rows whose watermark is before B. The saved watermark stays.")
    @Nullable
    String to;

    void check(Subcommand command) {
        command.require(
                !(fullRefresh && options().isBackfill()),
                "--full-refresh reads everything, so it cannot go with --from or --to.");
    }

    RunOptions options() {
        return new RunOptions(fullRefresh, acceptChange, allowEmpty, ignoreWindow, adopt, from, to);
    }
}
