package dev.sluice.bench;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bin/bench",
        description = "Times whole processes on generated data, checks that they wrote equal tables, and prints a"
                + " Markdown table.")
final class Bench implements Callable<Integer> {
    private static final double MEGABYTE = 1e6;
    private static final String FEATURES = "features";

    @Parameters(
            paramLabel = "CASE",
            defaultValue = "full",
            description =
                    "full (default), sparse, mariadb, narrow, wide, text, decimals, json, arrays, merge-recent,"
                            + " merge-scattered, unchanged, small-tables; all, for those; growth, which times Sluice alone"
                            + " at 0.3, 1 and 3 times the rows; or features, which times its other commands and lines of a spec.")
    private List<String> names;

    @Option(
            names = "--rows",
            defaultValue = "10000000",
            description = "Default: ${DEFAULT-VALUE}. wide and text get a fifth, json and arrays half.")
    private long rows;

    @Option(names = "--runs", defaultValue = "1", description = "Report the median of this many. Default: 1.")
    private int runs;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "WHO",
            defaultValue = "sluice,recipe,expert,floor",
            description = "Default: ${DEFAULT-VALUE}.")
    private List<Contender> contenders;

    @Option(names = "--features", split = ",", paramLabel = "NAME", description = "Time only these features.")
    private List<String> featureNames = List.of();

    @Option(names = "--work", paramLabel = "DIR", description = "Keep the generated data here, for the next time.")
    private Optional<Path> keptFolder = Optional.empty();

    @Option(names = "--help", usageHelp = true, description = "Show this text.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, List<Case>> cases = Case.byName(rows);
        List<String> chosen = names.stream()
                .filter(name -> !name.equals(FEATURES))
                .flatMap(name -> name.equals("all")
                        ? cases.keySet().stream().filter(each -> !each.equals("growth"))
                        : Stream.of(name))
                .toList();
        if (!cases.keySet().containsAll(chosen) || runs < 1 || rows < 100) {
            System.err.println("Give at least 1 run, at least 100 rows, and cases among " + cases.keySet());
            return CommandLine.ExitCode.USAGE;
        }
        Path folder = workFolder();
        System.out.println(
                "| Case | Rows | Who | Seconds | Against Sluice | Peak memory, MB | Files | Size, MB | Scan, s |");
        System.out.println("|---|--:|---|--:|--:|--:|--:|--:|--:|");
        try (Sources sources = new Sources(folder)) {
            for (String name : chosen) {
                for (Case work : cases.get(name)) {
                    List<Contender> racing = name.equals("growth") ? List.of(Contender.SLUICE) : contenders;
                    print(work, new Race(work, racing, folder).run(sources, runs));
                }
            }
            if (names.contains(FEATURES)) {
                timeFeatures(sources, folder);
            }
        } finally {
            if (keptFolder.isEmpty()) {
                Race.delete(folder);
            }
        }
        return CommandLine.ExitCode.OK;
    }

    private void timeFeatures(Sources sources, Path folder) throws IOException, InterruptedException {
        List<Feature> features = Feature.ALL.stream()
                .filter(feature -> featureNames.isEmpty() || featureNames.contains(feature.name()))
                .toList();
        Case orders = Case.load(Shape.ORDERS, rows);
        new FeatureTimes(orders, folder, runs)
                .run(
                        sources,
                        features,
                        (feature, median) -> print(
                                new Case(feature.name(), Shape.ORDERS, rows, 1, Optional.empty()),
                                List.of(new Race.Result(Contender.SLUICE, median, Optional.empty()))));
    }

    private Path workFolder() throws IOException {
        if (keptFolder.isEmpty()) {
            // When this runs as root, PostgreSQL runs as another user, who must be able to enter.
            return Files.createTempDirectory(
                    "sluice-bench", PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx--x--x")));
        }
        Path folder = keptFolder.get().toAbsolutePath();
        Race.delete(Race.scratch(folder));
        return folder;
    }

    private static void print(Case work, List<Race.Result> results) {
        Optional<Measurement> sluice = results.stream()
                .filter(result -> result.contender() == Contender.SLUICE)
                .map(Race.Result::median)
                .findFirst();
        for (Race.Result result : results) {
            double seconds = result.median().seconds();
            System.out.println(format(
                    "| %s | %,d | %s | %.1f | %s | %.0f | %s |",
                    work.name(),
                    work.rows() * work.tables(),
                    result.contender(),
                    seconds,
                    sluice.map(base -> format("%.2fx", seconds / base.seconds()))
                            .orElse(""),
                    result.median().peakBytes() / MEGABYTE,
                    result.lake()
                            .map(lake -> format(
                                    "%d | %.1f | %.1f", lake.files(), lake.bytes() / MEGABYTE, lake.scanSeconds()))
                            .orElse(" | | ")));
        }
    }

    @FormatMethod
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
