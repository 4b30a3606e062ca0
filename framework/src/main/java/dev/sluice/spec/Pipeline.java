package dev.sluice.spec;

import dev.sluice.type.DeltaType;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One spec, with the project's defaults and variables filled in.
 *
 * @param spark the project's Spark settings
 */
public record Pipeline(
        String name,
        @Nullable String description,
        Path file,
        ConnectionSpec connection,
        SourceSpec source,
        SplitSpec split,
        @Nullable WatermarkSpec watermark,
        Map<Name, DeltaType> customSchema,
        TransformSpec transform,
        ChecksSpec checks,
        SinkSpec sink,
        @Nullable Secret maskKey,
        Map<String, String> spark) {}
