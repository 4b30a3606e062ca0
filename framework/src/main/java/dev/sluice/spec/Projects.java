package dev.sluice.spec;

import com.google.common.base.Suppliers;
import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Reads and checks each project file once, without needing any of its references to be set. */
final class Projects {
    private final Schemas schemas;
    private final Providers providers;
    private final Supplier<SchemaCheck> check;
    private final Map<Path, Project> read = new ConcurrentHashMap<>();

    Projects(Schemas schemas, Providers providers) {
        this.schemas = schemas;
        this.providers = providers;
        this.check = Suppliers.memoize(() -> new SchemaCheck(schemas.project()));
    }

    Project get(Path file) {
        return read.computeIfAbsent(file.toAbsolutePath().normalize(), key -> read(file));
    }

    /** The project's values, in which {@code ${name}} has no meaning: a spec must not steer a connection with it. */
    Value values(Project project, Problems problems, boolean needed) {
        return new Value(
                project.root(),
                new Location(project.file(), 1, 1),
                schemas.project(),
                new Variables(providers, project, null, problems),
                needed);
    }

    /** Under a project file, a connection's keys stand only under its {@code connections}. */
    void refuseConnectionKeys(Value source, Project project) {
        schemas.connectionKeys().stream()
                .filter(key -> !key.equals("maxConnections") && source.get(key).isSet())
                .forEach(key -> source.get(key)
                        .rejectKey("'" + key + "' belongs to a connection, under 'connections' in " + project.file()
                                + ". Here, name that connection with 'connection'."));
    }

    private Project read(Path file) {
        Problems problems = new Problems();
        Node root;
        try {
            root = YamlFile.read(file, true, problems);
        } catch (InvalidSpecException e) {
            return new Project(null, List.of(), e.problems());
        }
        Project project = new Project(root, List.of(), List.of());
        check.get().check(root, new Variables(providers, project, "name", problems));
        Value values = values(project, problems, false);
        refuseConnectionKeys(values.get("defaults").get("source"), project);
        List<Template> secrets = new ArrayList<>(Passwords.whole(values.get("maskKey"), "mask key"));
        Value connections = values.get("connections");
        for (String name : connections.keys()) {
            Connections.read(name, connections.get(name));
            secrets.addAll(Passwords.ofConnection(connections.get(name)));
        }
        Passwords.secretSettings(values.get("spark"))
                .forEach(setting -> setting.template().ifPresent(secrets::add));
        return new Project(
                root,
                secrets.stream().flatMap(secret -> secret.references().stream()).toList(),
                problems.inOrder());
    }
}
