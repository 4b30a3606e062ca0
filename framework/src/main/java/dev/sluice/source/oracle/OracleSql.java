package dev.sluice.source.oracle;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.sluice.source.ColumnType;
import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Table;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

final class OracleSql implements Sql {
    /** Each value's hash has 32 characters, and a string in SQL at most 4000. */
    private static final int HASHES_A_STRING = 100;

    @Override
    public Optional<String> clockQuery() {
        return Optional.of("SELECT TO_CHAR(SYS_EXTRACT_UTC(SYSTIMESTAMP), 'YYYY-MM-DD HH24:MI:SS.FF6') FROM dual");
    }

    @Override
    public Optional<String> hash(SourceColumn column) {
        return column.type().has(ColumnType.Trait.LARGE)
                ? Optional.empty()
                : Optional.of("ORA_HASH(" + column.sql() + ")");
    }

    /** Oracle hashes a large object only for users who may run DBMS_CRYPTO. */
    @Override
    public Optional<String> rowHash(List<SourceColumn> columns) {
        if (columns.stream().anyMatch(column -> column.type().has(ColumnType.Trait.LARGE))) {
            return Optional.empty();
        }
        List<String> values = columns.stream()
                .map(column -> "NVL2(" + column.sql() + ", " + md5(column.text()) + ", '-')")
                .toList();
        String joined = Lists.partition(values, HASHES_A_STRING).stream()
                .map(some -> md5(String.join(" || ", some)))
                .collect(joining(" || "));
        return Optional.of("TO_NUMBER(SUBSTR(" + md5(joined) + ", 1, 15), 'XXXXXXXXXXXXXXX')");
    }

    private static String md5(String value) {
        return "RAWTOHEX(STANDARD_HASH(" + value + ", 'MD5'))";
    }

    /** SAMPLE takes a percentage from 0.000001 up to, and without, 100. */
    @Override
    public Optional<Selection> sample(Table table, Selection rows, double fraction) {
        if (fraction >= 1) {
            return Optional.of(rows);
        }
        String percent = String.format(Locale.ROOT, "%.6f", Math.min(99.999999, Math.max(0.000001, fraction * 100)));
        return table.isStored()
                ? Optional.of(new Selection(rows.from() + " SAMPLE (" + percent + ")", rows.conditions()))
                : Optional.of(rows.where("DBMS_RANDOM.VALUE * 100 < " + percent));
    }
}
