package dev.sluice.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What one whole process cost. Peak memory is the resident set, as Linux reports it; elsewhere it is 0. */
record Measurement(double seconds, long peakBytes) {
    static Measurement of(ProcessBuilder command, Path log) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = command.directory(log.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long peakBytes = 0;
        while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
            peakBytes = Math.max(peakBytes, peakBytes(process));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw new IllegalStateException(log + " ends with a failure:\n" + Files.readString(log));
        }
        return new Measurement(seconds, peakBytes);
    }

    static Measurement median(List<Measurement> runs) {
        return runs.stream()
                .sorted(Comparator.comparingDouble(Measurement::seconds))
                .toList()
                .get(runs.size() / 2);
    }

    private static long peakBytes(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc/" + process.pid(), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
