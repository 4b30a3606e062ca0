package dev.sluice.spec;

import dev.sluice.type.DeltaType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds a pipeline from a spec and its project file, and checks the rules that span blocks and files. */
final class PipelineReader {
    private final Value spec;
    private final Value project;
    private final String projectFile;
    private final Problems problems;
    private final SpecLoader.Needs needs;

    /** {@code project} is not set if there is no project file. */
    PipelineReader(Value spec, Value project, String projectFile, SpecLoader.Needs needs) {
        this.spec = spec;
        this.project = project;
        this.projectFile = projectFile;
        this.problems = spec.variables().problems();
        this.needs = needs;
    }

    /** Empty if it is too broken to build; there may be problems even if it is not. */
    Optional<Pipeline> read(String name, Path file) {
        for (String block : List.of("source", "sink")) {
            if (!spec.get(block).isSet()) {
                spec.lacks("A spec needs a '" + block + "' block.");
            }
        }
        Optional<ConnectionSpec> connection = connection(spec.get("source"));
        SourceSpec source = Blocks.source(
                spec.get("source"),
                connection.map(ConnectionSpec::maxConnections).orElse(1));
        SplitSpec split = Blocks.split(spec.get("split"));
        Optional<WatermarkSpec> watermark = Blocks.watermark(spec.get("watermark"));
        Map<Name, DeltaType> customSchema = CustomSchema.read(spec.get("customSchema"));
        TransformSpec transform = Blocks.transform(spec.get("transform"));
        ChecksSpec checks = Blocks.checks(spec.get("checks"));
        SinkSpec sink = Blocks.sink(spec.get("sink"), watermark.isPresent());
        checkMasks(
                transform,
                split.columns(),
                watermark.map(WatermarkSpec::columns).orElse(List.of()));
        if (sink.path() != null && file.toAbsolutePath().normalize().toString().startsWith(sink.path() + "/")) {
            spec.get("sink")
                    .get("path")
                    .reject(
                            "The sink's folder holds this spec, which a vacuum would delete. Give the table a folder of its own.");
        }
        return connection.map(found -> new Pipeline(
                name,
                spec.get("description").neededIf(false).text().orElse(null),
                file,
                found,
                source,
                split,
                watermark.orElse(null),
                customSchema,
                transform,
                checks,
                sink,
                Passwords.lazy(project.get("maskKey")).orElse(null),
                Passwords.settings(project.get("spark"))));
    }

    private Optional<ConnectionSpec> connection(Value source) {
        Value name = source.get("connection");
        boolean needed = needs == SpecLoader.Needs.SOURCE;
        if (!project.isSet() && name.isSet()) {
            name.reject(
                    "A connection's name needs a project file, and there is no sluice.yaml in this folder or above it. Make one with 'sluice init', pass --project, or put 'url' here instead.");
        } else if (!project.isSet() && source.isMap()) {
            if (!source.get("url").isSet()) {
                source.lacks("'source' needs a 'url', or a 'connection' from a project file.");
            }
            return Optional.of(Connections.read(null, source.neededIf(needed)));
        } else if (source.isSet() && !name.isSet() && !source.get("url").isSet()) {
            source.lacks("'source' needs a 'connection': one of "
                    + project.get("connections").keys() + " in " + projectFile + ".");
        }
        Optional<ConnectionSpec> named = name.name().flatMap(text -> Connections.named(text, project.neededIf(needed)));
        named.ifPresent(connection -> checkCap(source.get("maxConnections"), connection));
        return named;
    }

    private void checkCap(Value limit, ConnectionSpec connection) {
        boolean capIsKnown = project.get("connections")
                .get(String.valueOf(connection.name()))
                .get("maxConnections")
                .isKnown();
        if (limit.isSet()
                && !limit.isInherited()
                && limit.isKnown()
                && capIsKnown
                && limit.integer().orElse(0) > connection.maxConnections()) {
            limit.reject("A spec may only lower 'maxConnections', which is " + connection.maxConnections() + " in "
                    + projectFile + ".");
        }
    }

    private void checkMasks(TransformSpec transform, List<Name> splitColumns, List<Name> watermarkColumns) {
        transform.mask().forEach((masked, mask) -> {
            if (mask == TransformSpec.Mask.HASH && !project.get("maskKey").isSet()) {
                problems.add(masked.at(), "The mask 'hash' needs a 'maskKey' in " + projectFile + ".");
            }
            Stream.concat(splitColumns.stream(), watermarkColumns.stream())
                    .filter(column -> column.text().equalsIgnoreCase(masked.text()))
                    .forEach(
                            column -> problems.add(
                                    column.at(),
                                    "'" + column
                                            + "' is masked, so it cannot be a watermark or a split column: its clear values would show in plans and saved state. Choose another."));
        });
    }
}
