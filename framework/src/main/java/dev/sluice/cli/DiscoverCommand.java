package dev.sluice.cli;

import com.google.inject.Key;
import dev.sluice.discover.Discovered;
import dev.sluice.discover.Discovery;
import dev.sluice.report.Figures;
import dev.sluice.run.Plugins;
import dev.sluice.source.Dialect;
import dev.sluice.source.Endpoint;
import dev.sluice.source.Session;
import dev.sluice.spec.SpecLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

@CommandLine.Command(description = "Write a commented spec for each table. Never overwrites one.")
final class DiscoverCommand extends Subcommand {
    @CommandLine.Parameters(paramLabel = "CONNECTION", description = "A connection's name in the project file.")
    String connection;

    @CommandLine.Option(names = "--out", paramLabel = "DIR", required = true, description = "The folder for the specs.")
    Path out;

    @CommandLine.Option(
            names = "--tables",
            paramLabel = "PATTERN",
            split = ",",
            defaultValue = "*",
            description =
                    "Names, with or without a schema; * stands for any text. A view or a partition must be named in full. Default: all tables.")
    List<String> tables;

    @Override
    int call() {
        SpecLoader.Destination destination = loader().destination(out, connection);
        Endpoint endpoint = Endpoint.of(
                destination.connection(), Plugins.injector().getInstance(new Key<Map<String, Dialect>>() {}));
        List<Discovered> found;
        try (Session session = Session.open(endpoint)) {
            found = new Discovery(session, destination, out).write(tables);
        }
        for (Discovered table : found) {
            if (root.json) {
                console().json(table);
            } else if (table.error() == null) {
                console().result(table.file() + ": " + table.summary());
            }
            if (table.error() != null) {
                console().note(table.table() + ": " + table.error());
            }
        }
        if (!root.json) {
            long written = found.stream()
                    .filter(table -> table.status() == Discovered.Status.WRITTEN)
                    .count();
            console()
                    .result("Wrote " + Figures.count(written, "spec") + ". Read them, then: " + program() + " run "
                            + shellWord(out)
                            + (root.project == null && destination.isNearest()
                                    ? ""
                                    : " --project " + shellWord(destination.projectFile())));
        }
        return found.stream().anyMatch(table -> table.error() != null) ? Failure.FAILED : 0;
    }
}
