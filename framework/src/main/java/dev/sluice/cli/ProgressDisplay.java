package dev.sluice.cli;

import dev.sluice.report.Progress;
import dev.sluice.report.ProgressText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Shows how runs are going: a bar on a terminal, and elsewhere a line for each step and every few seconds. */
final class ProgressDisplay implements Progress {
    private static final long MILLIS_BETWEEN_LINES = 10_000;

    private final Console console;
    private final boolean isTerminal;
    private final Map<String, Running> running = new LinkedHashMap<>();

    private static final class Running {
        String line = "";
        long readingSince = now();
        long printedAt = readingSince;
        boolean finishedReading;
    }

    ProgressDisplay(Console console, boolean isTerminal) {
        this.console = console;
        this.isTerminal = isTerminal;
    }

    @Override
    public synchronized void step(String pipeline, String description) {
        Running state = new Running();
        state.line = pipeline + ": " + description;
        running.put(pipeline, state);
        if (isTerminal) {
            draw();
        } else {
            console.note(state.line);
        }
    }

    @Override
    public synchronized void reading(String pipeline, long rows, long estimatedRows, int splitsDone, int splits) {
        Running state = running.computeIfAbsent(pipeline, name -> new Running());
        ProgressText text = new ProgressText(rows, estimatedRows, splitsDone, splits, now() - state.readingSince);
        boolean finished = splitsDone == splits;
        if (isTerminal) {
            state.line = pipeline + " " + text.bar();
            draw();
        } else if ((finished && !state.finishedReading) || now() - state.printedAt >= MILLIS_BETWEEN_LINES) {
            console.note(pipeline + ": " + text.plain());
            state.printedAt = now();
        }
        state.finishedReading = finished;
    }

    synchronized void end(String pipeline) {
        running.remove(pipeline);
        if (isTerminal) {
            draw();
        }
    }

    /** One line has room for one pipeline: the one that has run longest. */
    private void draw() {
        String others = running.size() > 1 ? "  (+" + (running.size() - 1) + " more)" : "";
        console.bar(running.values().stream()
                .findFirst()
                .map(state -> state.line + others)
                .orElse(""));
    }

    private static long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    }
}
