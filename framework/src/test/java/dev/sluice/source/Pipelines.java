package dev.sluice.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.cli.Cli;
import dev.sluice.delta.Schemas;
import dev.sluice.report.RunReport;
import dev.sluice.storage.Json;
import dev.sluice.storage.Storage;
import dev.sluice.testing.KernelReader;
import dev.sluice.testing.TestSpark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** A project of any number of pipelines that read one {@link Origin}, driven through the command line. */
record Pipelines(Origin origin, Path folder) {
    Pipelines(Origin origin, Path folder, String connectionKeys) {
        this(origin, folder);
        TestSpark.session();
        String login = origin.user() == null ? "" : "user: " + origin.user() + ", password: \"${env:PASSWORD}\", ";
        write("sluice", """
            connections: {db: {url: %s, %s%s}}
            defaults: {source: {connection: db}, sink: {path: "lake/${name}"}}
            """.formatted(yaml(origin.url()), login, connectionKeys));
    }

    static Pipelines in(Path folder, Origin origin) {
        return new Pipelines(origin, folder, "");
    }

    static String yaml(String text) {
        return TextNode.valueOf(text).toString();
    }

    /** Writes a spec, a line for each argument. */
    Pipeline spec(String name, String... lines) {
        return new Pipeline(
                write(name, String.join("\n", lines)),
                folder.resolve("lake").resolve(name),
                Map.of("PASSWORD", String.valueOf(origin.password())));
    }

    private Path write(String name, String text) {
        return Storage.get(() -> Files.writeString(folder.resolve(name + ".yaml"), text));
    }

    record Pipeline(Path spec, Path sink, Map<String, String> env) {
        Cli cli(String command) {
            return Cli.run(env, command, spec, "--json");
        }

        RunReport run() {
            return Json.read(cli("run").exits(0).json().get(0), RunReport.class);
        }

        /** What a run says that must fail, with no stack trace and no table. */
        String error() {
            Cli run = Cli.run(env, "run", spec);
            assertThat(run.code()).as("exit code of %s", spec.getFileName()).isIn(1, 2);
            assertThat(run.err()).doesNotContain("\tat ");
            assertThat(sink.resolve("_delta_log/00000000000000000000.json")).doesNotExist();
            return run.err();
        }

        List<String> columns() {
            return KernelReader.schema(sink).fieldNames();
        }

        List<String> types() {
            return KernelReader.schema(sink).fields().stream()
                    .map(field -> Schemas.describe(field.getDataType()))
                    .toList();
        }

        List<List<String>> rows() {
            return KernelReader.printed(sink, columns());
        }

        Dataset<Row> inSpark() {
            return TestSpark.session().read().format("delta").load(sink.toString());
        }
    }
}
