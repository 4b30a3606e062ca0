package dev.sluice.source.h2;

import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import java.util.Optional;

final class H2Sql implements Sql {
    @Override
    public Optional<String> clockQuery() {
        return Optional.of("SELECT CAST(LOCALTIMESTAMP AS VARCHAR)");
    }

    @Override
    public Optional<String> hash(SourceColumn column) {
        return Optional.of("ORA_HASH(" + column.text() + ")");
    }

    @Override
    public Optional<Selection> sample(Table table, Selection rows, double fraction) {
        return Optional.of(rows.where("RAND() < " + fraction));
    }
}
