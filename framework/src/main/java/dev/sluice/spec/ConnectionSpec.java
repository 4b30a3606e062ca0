package dev.sluice.spec;

import dev.sluice.type.DeltaType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a database.
 *
 * @param name the name in the project file; null if the keys stand in the spec
 * @param folder where the relative path of an embedded database starts
 * @param maxConnections the cap that all pipelines of one invocation share
 */
public record ConnectionSpec(
        @Nullable String name,
        String url,
        Path folder,
        @Nullable String user,
        @Nullable Secret password,
        int maxConnections,
        @Nullable Window window,
        @Nullable Integer fetchSize,
        @Nullable Duration queryTimeout,
        @Nullable String sessionInitStatement,
        DeltaType unconstrainedDecimal,
        Map<String, String> properties) {}
