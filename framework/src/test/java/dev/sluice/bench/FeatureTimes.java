package dev.sluice.bench;

import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** Times Sluice alone, on one feature after another. */
final class FeatureTimes {
    private static final int SPECS_TO_VALIDATE = 500;

    private final Case orders;
    private final Path folder;
    private final int runs;

    FeatureTimes(Case orders, Path workFolder, int runs) throws IOException {
        this.orders = orders;
        this.folder = Files.createDirectories(Race.scratch(workFolder).resolve("features"));
        this.runs = runs;
        Path many = Files.createDirectories(folder.resolve("many"));
        for (int spec = 0; spec < SPECS_TO_VALIDATE; spec++) {
            Files.writeString(
                    many.resolve(spec + ".yaml"), "watermark: {column: updated_at}\nchecks: {rowCount: true}");
        }
    }

    void run(Sources sources, List<Feature> features, BiConsumer<Feature, Measurement> results)
            throws IOException, InterruptedException {
        TestDatabase source = sources.copy(orders);
        Map<Feature.Sink, List<Feature>> bySink =
                features.stream().collect(Collectors.groupingBy(Feature::sink, TreeMap::new, Collectors.toList()));
        for (Map.Entry<Feature.Sink, List<Feature>> group : bySink.entrySet()) {
            if (group.getKey() == Feature.Sink.OF_STANDBY) {
                source = sources.standby(orders);
            }
            if (group.getKey() != Feature.Sink.NONE) {
                for (Feature feature : group.getValue()) {
                    loadOnce(feature, source);
                }
            }
            if (group.getKey() == Feature.Sink.BEHIND) {
                source.execute("DELETE FROM " + orders.tableNames().get(0) + " WHERE id % 10000 = 1");
                Case.Change.SCATTERED.applyTo(source, orders);
            }
            if (group.getKey() == Feature.Sink.OF_STANDBY) {
                source.execute("INSERT INTO finished VALUES (1)"); // An idle server would be spared the scan.
            }
            for (Feature feature : group.getValue()) {
                results.accept(feature, time(feature, source));
            }
        }
    }

    private void loadOnce(Feature feature, TestDatabase source) throws IOException, InterruptedException {
        if (!Files.exists(firstLoad(feature, source))) {
            Race.delete(lake());
            sluice("run orders.yaml", feature, source);
            Files.move(lake(), firstLoad(feature, source));
        }
    }

    private Measurement time(Feature feature, TestDatabase source) throws IOException, InterruptedException {
        List<Measurement> measured = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            Race.delete(lake());
            if (feature.sink() != Feature.Sink.NONE) {
                FileUtils.copyDirectory(firstLoad(feature, source).toFile(), lake().toFile());
            }
            measured.add(sluice(feature.command(), feature, source));
        }
        return Measurement.median(measured);
    }

    private Measurement sluice(String command, Feature feature, TestDatabase source)
            throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("sluice.yaml"),
                Contender.connections(source)
                        + """
                maskKey: ${env:%s}
                defaults: {source: {connection: bench, table: %s}, sink: {path: 'lake/${name}'}}
                """.formatted(
                                Contender.PASSWORD_VARIABLE, orders.tableNames().get(0)));
        Files.writeString(folder.resolve("orders.yaml"), feature.spec());
        List<String> words = new ArrayList<>(List.of(command.split(" ")));
        words.add(0, Contender.BIN.resolve("sluice").toString());
        return Measurement.of(Contender.withPassword(words, source), folder.resolve("log"));
    }

    private Path lake() {
        return folder.resolve("lake");
    }

    private Path firstLoad(Feature feature, TestDatabase source) {
        return folder.resolve("first-load" + Objects.hash(feature.spec(), source.url()));
    }
}
