package dev.sluice.source;

import static java.util.Objects.requireNonNull;

import dev.sluice.spec.ConnectionSpec;
import dev.sluice.spec.Secret;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a task needs to open a session. It holds the password, so it prints only its address.
 *
 * @param folder where the relative path of an embedded database starts
 */
public record Endpoint(
        Dialect dialect,
        String url,
        String folder,
        @Nullable String user,
        @Nullable String password,
        Map<String, String> properties,
        @Nullable Duration queryTimeout,
        @Nullable String sessionInitStatement)
        implements Serializable {

    /** Picks the dialect by the URL, and looks the password up. */
    public static Endpoint of(ConnectionSpec spec, Map<String, Dialect> dialects) {
        String[] parts = spec.url().split(":", 3);
        String protocol = parts.length > 1 ? parts[1].toLowerCase(Locale.ROOT) : "";
        Secret password = spec.password();
        return new Endpoint(
                requireNonNull(dialects.getOrDefault(protocol, dialects.get(Dialect.GENERIC))),
                spec.url(),
                spec.folder().toString(),
                spec.user(),
                password == null ? null : password.reveal(),
                Map.copyOf(spec.properties()),
                spec.queryTimeout(),
                spec.sessionInitStatement());
    }

    /** The URL without its parameters. */
    @Override
    public String toString() {
        return url.replaceFirst("[?;].*", "");
    }
}
