package dev.sluice.spec;

import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads each block of a spec into its record, and checks the rules between its keys. */
final class Blocks {
    private static final Pattern SCHEME = Pattern.compile("file:|[A-Za-z][A-Za-z0-9+.-]+:/");

    private Blocks() {}

    static SourceSpec source(Value source, int cap) {
        notBoth(source, "table", "query");
        notBoth(source, "columns", "exclude");
        if (source.isSet()
                && !source.get("table").isSet()
                && !source.get("query").isSet()) {
            source.lacks("'source' needs a 'table' or a 'query'.");
        }
        Value limit = source.get("maxConnections");
        int connections = limit.isSet() ? limit.integer().orElse(cap) : cap;
        return new SourceSpec(
                source.get("table").name().orElse(null),
                source.get("query").name().orElse(null),
                source.get("where").name().orElse(null),
                source.get("columns").names(),
                source.get("exclude").names(),
                source.get("reader").choice(SourceSpec.Reader.class).orElse(SourceSpec.Reader.AUTO),
                Math.min(connections, cap));
    }

    static SplitSpec split(Value split) {
        Value named = split.get("strategy");
        Name strategy = named.name().orElseThrow();
        if (!named.isSet() && split.get("predicates").isSet()) {
            strategy = new Name("predicates", split.keyAt());
        } else if (!named.isSet()
                && (split.get("lowerBound").isSet() || split.get("upperBound").isSet())) {
            strategy = new Name("range", split.keyAt());
        }
        if (strategy.text().equals("predicates") && !split.get("predicates").isSet()) {
            split.lacks("The strategy 'predicates' needs 'predicates': a condition for each split.");
        }
        return new SplitSpec(
                strategy,
                split.get("column").names(),
                split.get("numPartitions").integer().orElse(null),
                onlyFor("range", strategy, split, "lowerBound")
                        .flatMap(Value::name)
                        .orElse(null),
                onlyFor("range", strategy, split, "upperBound")
                        .flatMap(Value::name)
                        .orElse(null),
                onlyFor("predicates", strategy, split, "predicates")
                        .map(Value::names)
                        .orElse(List.of()),
                split.json());
    }

    private static Optional<Value> onlyFor(String owner, Name strategy, Value split, String key) {
        Value value = split.get(key);
        if (strategy.text().equals(owner)) {
            return Optional.of(value);
        }
        if (value.isSet() && !value.isInherited() && split.get("strategy").isKnown()) {
            value.rejectKey("'" + key + "' goes only with 'strategy: " + owner + "', not '" + strategy
                    + "'. Change one of them.");
        }
        return Optional.empty();
    }

    /** Defaults without a column, such as a lookback for all, make no spec incremental. */
    static Optional<WatermarkSpec> watermark(Value watermark) {
        if (!watermark.get("column").isSet()) {
            if (watermark.isSet() && !watermark.isInherited()) {
                watermark.lacks("'watermark' needs a 'column'.");
            }
            return Optional.empty();
        }
        return Optional.of(new WatermarkSpec(
                watermark.get("column").names(),
                watermark.get("lookback").name().map(Blocks::lookback).orElse(null),
                watermark.get("initialValue").name().orElse(null),
                watermark.get("lateCommits").is("track")));
    }

    private static WatermarkSpec.Lookback lookback(Name span) {
        boolean isTime = !span.text().matches("\\d+(\\.\\d+)?");
        return new WatermarkSpec.Lookback(
                isTime ? Spans.seconds(span.text()) : new BigDecimal(span.text()), isTime, span.at());
    }

    static TransformSpec transform(Value transform) {
        return new TransformSpec(
                transform.get("mask").map(mask -> mask.choice(TransformSpec.Mask.class)),
                transform.get("rename").map(Value::name),
                transform.get("add").map(Expressions::read));
    }

    static ChecksSpec checks(Value checks) {
        return new ChecksSpec(
                checks.get("rowCount").is("true"),
                checks.get("rules").items().stream()
                        .flatMap(rule -> Expressions.read(rule.get("expect")).stream()
                                .map(expect -> new ChecksSpec.Rule(
                                        rule.get("name").text().orElse(expect.text()),
                                        expect,
                                        rule.get("onFail").is("fail"))))
                        .toList());
    }

    static SinkSpec sink(Value sink, boolean hasWatermark) {
        notBoth(sink, "partitionBy", "clusterBy");
        if (sink.isSet() && !sink.get("path").isSet() && !sink.get("table").isSet()) {
            sink.lacks("'sink' needs a 'path' or a 'table'.");
        }
        Name mode = sink.get("mode").name().orElse(new Name(hasWatermark ? "merge" : "overwrite", sink.keyAt()));
        return new SinkSpec(
                path(sink.get("path")).orElse(null),
                sink.get("table").text().orElse(null),
                mode,
                sink.get("primaryKey").names(),
                onDelete(sink, mode.text()),
                sink.get("onSchemaChange").is("evolve"),
                sink.get("partitionBy").names(),
                sink.get("clusterBy").names(),
                sink.get("properties").texts());
    }

    private static Optional<String> path(Value path) {
        try {
            return path.text()
                    .map(text -> SCHEME.matcher(text).lookingAt()
                            ? text
                            : path.folder().resolve(text).normalize().toString());
        } catch (InvalidPathException e) {
            path.reject("This is not a path that the system accepts: " + e.getReason() + ".");
            return Optional.empty();
        }
    }

    private static SinkSpec.OnDelete onDelete(Value sink, String mode) {
        Value value = sink.get("onDelete");
        SinkSpec.OnDelete choice = value.choice(SinkSpec.OnDelete.class).orElse(SinkSpec.OnDelete.KEEP);
        boolean deletes = choice == SinkSpec.OnDelete.DELETE;
        if (choice == SinkSpec.OnDelete.KEEP || mode.equals("merge") || (deletes && mode.equals("scd2"))) {
            return choice;
        }
        if (!value.isInherited() && sink.get("mode").isKnown()) {
            value.reject((deletes
                            ? "'onDelete: delete' needs 'mode: merge' or 'scd2'"
                            : "'onDelete: mark' needs 'mode: merge'")
                    + ", but the mode is '" + mode + "'.");
        }
        return SinkSpec.OnDelete.KEEP;
    }

    private static void notBoth(Value block, String one, String other) {
        if (block.get(one).isSet() && block.get(other).isSet()) {
            block.get(other).rejectKey("Give '" + one + "' or '" + other + "', not both.");
        }
    }
}
