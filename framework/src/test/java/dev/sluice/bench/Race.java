package dev.sluice.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.delta.DeltaLog;

/** Times the contenders on one case, in turn, and checks that they wrote the same rows. */
final class Race {
    record Result(Contender contender, Measurement median, Optional<Lake> lake) {}

    private final Case work;
    private final List<Contender> contenders;
    private final Path folder;

    Race(Case work, List<Contender> contenders, Path workFolder) {
        this.work = work;
        this.contenders =
                contenders.stream().filter(each -> each.takesPartIn(work)).toList();
        this.folder = workFolder;
    }

    List<Result> run(Sources sources, int runs) throws IOException, InterruptedException {
        TestDatabase source = work.change().isPresent() ? loadAndChange(sources.copy(work)) : sources.original(work);
        Map<Contender, List<Measurement>> measured = new HashMap<>();
        for (int run = 1; run <= runs; run++) {
            for (Contender contender : contenders) {
                delete(lake(contender));
                if (work.change().isPresent()) {
                    FileUtils.copyDirectory(
                            firstLoad(contender).toFile(), lake(contender).toFile());
                }
                Measurement measurement = measure(contender, source);
                System.err.printf(
                        Locale.ROOT, "%s, %s, run %d: %.1f s%n", work.name(), contender, run, measurement.seconds());
                measured.computeIfAbsent(contender, first -> new ArrayList<>()).add(measurement);
            }
        }
        DeltaLog.clearCache(); // An earlier case may have had other tables in the same folders.
        List<Result> results = contenders.stream()
                .map(contender -> new Result(contender, Measurement.median(measured.get(contender)), read(contender)))
                .toList();
        checkEqual(results.stream().flatMap(result -> result.lake().stream()).toList());
        return results;
    }

    /** Each timed merge starts from a copy of the contender's own first load. */
    private TestDatabase loadAndChange(TestDatabase source) throws IOException, InterruptedException {
        for (Contender contender : contenders) {
            if (!Files.exists(firstLoad(contender))) {
                System.err.printf("%s, %s: first load%n", work.name(), contender);
                delete(lake(contender));
                measure(contender, source);
                FileUtils.moveDirectory(
                        lake(contender).toFile(), firstLoad(contender).toFile());
            }
        }
        work.change().orElseThrow().applyTo(source, work);
        return source;
    }

    private Measurement measure(Contender contender, TestDatabase source) throws IOException, InterruptedException {
        Path lake = lake(contender);
        Files.createDirectories(lake.getParent());
        return Measurement.of(contender.process(work, source, lake), lake.resolveSibling("log"));
    }

    private Optional<Lake> read(Contender contender) {
        return contender == Contender.FLOOR
                ? Optional.empty()
                : Optional.of(Lake.read(lake(contender), work.tableNames()));
    }

    private void checkEqual(List<Lake> lakes) {
        long rows = work.rows() * work.tables();
        if (!lakes.stream()
                .allMatch(lake -> lake.rows() == rows
                        && lake.hash().compareTo(lakes.get(0).hash()) == 0)) {
            throw new IllegalStateException("%s: %s should have written the same %s rows, but wrote %s"
                    .formatted(work.name(), contenders, rows, lakes));
        }
    }

    /** What is under this folder serves one invocation only. */
    static Path scratch(Path workFolder) {
        return workFolder.resolve("scratch");
    }

    private Path lake(Contender contender) {
        return scratch(folder).resolve(work.databaseName() + "-" + contender).resolve("lake");
    }

    /** The baselines' first loads serve later invocations too; Sluice may have changed by then. */
    private Path firstLoad(Contender contender) {
        return (contender == Contender.SLUICE ? scratch(folder) : folder)
                .resolve("first-loads")
                .resolve(work.databaseName() + "-" + contender);
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }
}
