package dev.sluice.source;

import dev.sluice.spec.ConnectionSpec;
import dev.sluice.spec.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** Shares each connection's {@code maxConnections} among all pipelines of an invocation. */
public final class ConnectionCaps {
    private final Map<List<String>, Semaphore> caps = new ConcurrentHashMap<>();

    /** Waits until the pipeline may open its first sessions. */
    public Source open(Pipeline pipeline, Endpoint endpoint) {
        ConnectionSpec connection = pipeline.connection();
        List<String> identity = connection.name() != null
                ? List.of(connection.name(), connection.url())
                : List.of(
                        connection.url(),
                        String.valueOf(connection.user()),
                        String.valueOf(connection.maxConnections()));
        Semaphore cap = caps.computeIfAbsent(identity, key -> new Semaphore(connection.maxConnections(), true));
        return new Source(endpoint, cap, pipeline.source().maxConnections());
    }
}
