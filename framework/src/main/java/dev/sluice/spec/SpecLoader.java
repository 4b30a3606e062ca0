package dev.sluice.spec;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Location;
import dev.sluice.error.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Loads specs: YAML, then the project's defaults, variables, the JSON Schema, and the rules between keys. */
public final class SpecLoader {
    /** What a command will reach, and so which {@code ${env:}} and {@code ${file:}} must be set. */
    public enum Needs {
        NOTHING,
        SINK,
        /** The source and the sink. Even so, a password is looked up only when it is used. */
        SOURCE
    }

    private final Schemas schemas = new Schemas(Thread.currentThread().getContextClassLoader());
    private final SchemaCheck check = new SchemaCheck(schemas.pipeline());
    private final Providers providers;
    private final Projects projects;
    private final @Nullable Path projectFile;

    public SpecLoader(Map<String, String> env) {
        this(env, null);
    }

    /** Uses {@code projectFile} for every spec, in place of the nearest sluice.yaml. */
    public SpecLoader(Map<String, String> env, @Nullable Path projectFile) {
        this.providers = new Providers(env);
        this.projects = new Projects(schemas, providers);
        this.projectFile = projectFile;
    }

    /** Loads one spec to run it. Throws {@link InvalidSpecException} with every problem. */
    public Pipeline load(Path file) {
        Spec spec = load(file, Needs.SOURCE, new Clashes(), 0);
        if (spec.pipeline() == null) {
            throw new InvalidSpecException(spec.problems());
        }
        return spec.pipeline();
    }

    /** Loads specs and folders of them. A project file among them is listed only if it has problems. */
    public List<Spec> loadAll(List<Path> paths, Needs needs) {
        Problems searching = new Problems();
        Clashes clashes = new Clashes();
        List<Spec> specs = new ArrayList<>();
        List<Path> projectFiles = new ArrayList<>();
        for (Path file : SpecFiles.find(paths, searching)) {
            if (isProjectFile(file)) {
                projectFiles.add(file);
            } else {
                specs.add(load(file, needs, clashes, specs.size()));
            }
        }
        clashes.problems()
                .forEach((index, problems) -> specs.set(index, specs.get(index).with(problems)));
        Set<Problem> told =
                specs.stream().flatMap(spec -> spec.problems().stream()).collect(toSet());
        projectFiles.stream()
                .flatMap(file -> projects.get(file).problems().stream())
                .filter(problem -> !told.contains(problem))
                .forEach(problem -> searching.add(problem.at(), problem.message()));
        searching.inOrder().stream()
                .collect(Collectors.groupingBy(problem -> problem.at().file(), LinkedHashMap::new, Collectors.toList()))
                .forEach((file, problems) -> specs.add(new Spec(file, Path.of(file), null, problems)));
        return specs;
    }

    /** What {@code discover} needs of the project that governs specs in {@code folder}. */
    public Destination destination(Path folder, String connection) {
        Path file = projectFileFor(folder)
                .or(() -> Project.find(Path.of("")))
                .orElseThrow(
                        () -> new InvalidSpecException(
                                new Location(folder.toString(), 1, 1),
                                "There is no sluice.yaml in this folder or above it. Make one with 'sluice init', or pass --project."));
        Project project = projects.get(file);
        Problems problems = new Problems();
        problems.addAll(project.problems());
        Value values = projects.values(project, problems, true);
        Optional<ConnectionSpec> found = project.problems().isEmpty()
                ? Connections.named(
                        new Name(connection, values.get("connections").keyAt()), values)
                : Optional.empty();
        if (found.isEmpty() || !problems.inOrder().isEmpty()) {
            throw new InvalidSpecException(problems.inOrder());
        }
        Value defaults = Value.of(
                        requireNonNull(project.root()),
                        schemas.project(),
                        new Variables(providers, project, "${name}", problems),
                        false)
                .get("defaults");
        return new Destination(
                file,
                Project.find(folder).equals(Optional.of(file)),
                found.get(),
                defaults.json(),
                values.get("maskKey").isSet());
    }

    /**
     * The project for which new specs are written.
     *
     * @param isNearest whether they will find the project file without being told
     * @param defaults the project's, with {@code ${name}} left as it is
     */
    public record Destination(
            Path projectFile, boolean isNearest, ConnectionSpec connection, JsonNode defaults, boolean hasMaskKey) {}

    private Spec load(Path file, Needs needs, Clashes clashes, int index) {
        Problems problems = new Problems();
        Project project = projectFileFor(file.toAbsolutePath().resolveSibling("."))
                .map(projects::get)
                .orElse(Project.NONE);
        problems.addAll(project.problems());
        String name = SpecFiles.stem(file);
        Optional<Pipeline> pipeline = Optional.empty();
        try {
            Node own = YamlFile.read(file, false, problems);
            if (project.exists() || project.problems().isEmpty()) {
                Node root = project.defaults()
                        .map(defaults -> Defaults.apply(defaults, own))
                        .orElse(own);
                boolean needed = needs != Needs.NOTHING;
                // In the key "name" itself, ${name} is the file's name.
                Name named = Value.of(
                                root, schemas.pipeline(), new Variables(providers, project, name, problems), needed)
                        .get("name")
                        .name()
                        .orElse(new Name(name, own.at()));
                name = named.text();
                Value spec = checked(root, project, new Variables(providers, project, name, problems), needed);
                // The rules between keys rest on the project's values.
                if (project.problems().isEmpty()) {
                    pipeline = new PipelineReader(
                                    spec, projects.values(project, problems, needed), project.file(), needs)
                            .read(name, file);
                }
                Name claimed = spec.get("name").isInherited() ? new Name(name, own.at()) : named;
                pipeline.ifPresent(read -> clashes.note(index, claimed, spec.get("sink"), read.sink()));
            }
        } catch (InvalidSpecException e) {
            problems.addAll(e.problems());
        }
        List<Problem> found = problems.inOrder();
        return new Spec(name, file, found.isEmpty() ? pipeline.orElse(null) : null, found);
    }

    private Value checked(Node root, Project project, Variables variables, boolean needed) {
        Value spec = Value.of(root, schemas.pipeline(), variables, needed);
        if (project.exists()) {
            projects.refuseConnectionKeys(spec.get("source"), project);
        }
        check.check(root, variables);
        return spec;
    }

    private Optional<Path> projectFileFor(Path folder) {
        return Optional.ofNullable(projectFile).or(() -> Project.find(folder));
    }

    private boolean isProjectFile(Path file) {
        return Project.FILE_NAMES.contains(String.valueOf(file.getFileName()))
                || (projectFile != null
                        && file.toAbsolutePath()
                                .normalize()
                                .equals(projectFile.toAbsolutePath().normalize()));
    }
}
