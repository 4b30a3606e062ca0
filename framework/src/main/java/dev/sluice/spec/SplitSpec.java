package dev.sluice.spec;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to cut a read into splits.
 *
 * @param options the whole {@code split} block, from which a plugin takes its own keys
 */
public record SplitSpec(
        Name strategy,
        List<Name> columns,
        @Nullable Integer numPartitions,
        @Nullable Name lowerBound,
        @Nullable Name upperBound,
        List<Name> predicates,
        JsonNode options) {}
