package dev.sluice.spec;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.error.Nearest;
import dev.sluice.type.DeltaType;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a connection, wherever they stand. */
final class Connections {
    private static final Pattern WINDOW = Pattern.compile("(\\d+):(\\d+) ?- ?(\\d+):(\\d+)(?: (.+))?");

    private Connections() {}

    static Optional<ConnectionSpec> named(Name name, Value project) {
        Value connections = project.get("connections");
        if (!connections.keys().contains(name.text())) {
            project.variables()
                    .problems()
                    .add(
                            name.at(),
                            "There is no connection '" + name + "' in "
                                    + project.keyAt().file() + "." + Nearest.hint(name.text(), connections.keys()));
            return Optional.empty();
        }
        return Optional.of(read(name.text(), connections.get(name.text())));
    }

    static ConnectionSpec read(@Nullable String name, Value keys) {
        Passwords.ofConnection(keys);
        return new ConnectionSpec(
                name,
                Passwords.url(keys.get("url")).orElse(""),
                keys.folder(),
                keys.get("user").text().orElse(null),
                password(keys).orElse(null),
                keys.get("maxConnections").integer().orElse(1),
                window(keys.get("window")).orElse(null),
                keys.get("fetchSize").integer().orElse(null),
                keys.get("queryTimeout").text().map(Spans::duration).orElse(null),
                keys.get("sessionInitStatement").text().orElse(null),
                unconstrainedDecimal(keys.get("unconstrainedDecimal")),
                Passwords.settings(keys.get("properties")));
    }

    private static Optional<Secret> password(Value keys) {
        Value command = keys.get("passwordCommand");
        if (!command.isSet() || !command.isInherited()) {
            return Passwords.lazy(keys.get("password"));
        }
        if (keys.get("password").isSet()) {
            command.rejectKey("Give 'password' or 'passwordCommand', not both.");
        }
        Providers providers = keys.variables().providers();
        List<Template> arguments = command.items().stream()
                .flatMap(item -> item.template().stream())
                .toList();
        return Optional.of(Passwords.once(command.keyAt(), () -> providers.output(arguments, command.folder())));
    }

    private static Optional<Window> window(Value value) {
        return value.text().map(WINDOW::matcher).filter(Matcher::matches).flatMap(parts -> {
            String zone = requireNonNullElse(
                    parts.group(5),
                    System.getProperty(
                            Window.MACHINE_ZONE, ZoneId.systemDefault().getId()));
            try {
                return Optional.of(new Window(time(parts, 1), time(parts, 3), ZoneId.of(zone)));
            } catch (DateTimeException e) {
                value.reject(
                        "There is no time zone '" + zone + "'." + Nearest.hint(zone, ZoneId.getAvailableZoneIds()));
                return Optional.empty();
            }
        });
    }

    private static LocalTime time(Matcher parts, int group) {
        return LocalTime.MIDNIGHT
                .plusHours(Long.parseLong(parts.group(group)))
                .plusMinutes(Long.parseLong(parts.group(group + 1)));
    }

    private static DeltaType unconstrainedDecimal(Value value) {
        Optional<DeltaType> type = value.text()
                .flatMap(DeltaType::parse)
                .filter(parsed -> parsed.kind() == DeltaType.Kind.DECIMAL || parsed.equals(DeltaType.STRING));
        if (type.isEmpty()) {
            value.reject(
                    "'unconstrainedDecimal' must be string, or a decimal of up to 38 digits such as decimal(38,10).");
        }
        return type.orElse(DeltaType.STRING);
    }
}
