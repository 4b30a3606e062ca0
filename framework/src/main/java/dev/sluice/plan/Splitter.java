package dev.sluice.plan;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Nearest;
import dev.sluice.source.Source;
import dev.sluice.source.SourceColumn;
import dev.sluice.spec.SplitSpec;
import dev.sluice.split.SplitRequest;
import dev.sluice.split.SplitStrategy;
import dev.sluice.split.Splits;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;

/** Hands a read to the strategy that the spec names. */
final class Splitter {
    private final Map<String, SplitStrategy> strategies;

    @Inject
    Splitter(Map<String, SplitStrategy> strategies) {
        this.strategies = strategies;
    }

    Splits split(Subject subject, Reading reading, Source source) {
        SplitSpec spec = subject.pipeline().split();
        SplitStrategy strategy = strategies.get(spec.strategy().text());
        if (strategy == null) {
            throw new InvalidSpecException(
                    spec.strategy().at(),
                    "There is no split strategy '" + spec.strategy() + "'."
                            + Nearest.hint(spec.strategy().text(), strategies.keySet()));
        }
        if (reading.extent() == Reading.Extent.NOTHING) {
            return new Splits("single", "there is nothing to read", List.of(), List.of(), false);
        }
        if (source.dialect().connector().sharesSnapshots() && !source.canShareSnapshot()) {
            return Splits.single("with one connection, only one statement can read one snapshot");
        }
        // Bounds are values, and they are shown and saved: so never those of a masked column.
        List<SourceColumn> columns = spec.columns().isEmpty()
                ? Key.inSource(subject.pipeline(), subject.table()).stream()
                        .takeWhile(column -> !subject.isMasked(column))
                        .toList()
                : spec.columns().stream().map(subject.table()::column).toList();
        boolean mustResume =
                reading.isWhole() && subject.pipeline().connection().window() != null;
        return strategy.split(new SplitRequest(
                source.control(),
                subject.table(),
                reading.rows(),
                reading.estimatedRows(),
                Sizes.splits(subject, reading, source.maxReaders()),
                spec,
                columns,
                mustResume));
    }
}
