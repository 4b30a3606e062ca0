package dev.sluice.split;

import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The remainder of a hash. Even for any column with many values, but each split scans all the rows. */
final class HashStrategy implements SplitStrategy {
    @Override
    public Splits split(SplitRequest request) {
        SourceColumn column = request.requireColumns().get(0);
        Sql sql = request.sql();
        String bucket = sql.hash(column)
                .map(hash -> sql.mod(hash, request.count()))
                .or(() -> Optional.of("ABS(" + sql.mod(column.sql(), request.count()) + ")")
                        .filter(plain -> column.type().delta().isInteger()))
                .orElseThrow(() -> request.invalid(request.dialect().name() + " has no hash for '" + column.name()
                        + "'. Use an integer column, or the strategy 'quantile'."));
        List<String> conditions = IntStream.range(0, request.count())
                .mapToObj(i -> "COALESCE(" + bucket + ", 0) = " + i)
                .toList();
        return new Splits(
                "hash",
                "a hash of '" + column.name() + "'; each split scans all the rows",
                conditions,
                List.of(column),
                false);
    }
}
