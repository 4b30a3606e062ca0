package dev.sluice.source.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.ColumnType;
import dev.sluice.source.Connector;
import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import dev.sluice.source.jdbc.JdbcColumn;
import dev.sluice.testing.Printed;
import dev.sluice.type.DeltaType;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can be known without a server: the SQL that Sluice writes, and what it makes of the text that the manuals promise. */
class OracleRulesTest {
    private final Sql sql = new OracleSql();

    private SourceColumn column(String type, int precision, int scale) {
        return new SourceColumn(
                "C", sql.quote("C"), OracleTypes.of(new JdbcColumn(type, Types.OTHER, precision, scale)), true);
    }

    /** Precision and scale are as the driver reports them: -127 for no scale, and 0 and 0 for an expression. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        NUMBER                   | 0   | -127 | string         | 0.0000000000000000000001         | 0.0000000000000000000001
        NUMBER                   | 0   | 0    | string         | 7                                | 7
        NUMBER                   | 126 | -127 | string         | 0.1                              | 0.1
        NUMBER                   | 38  | 10   | decimal(38,10) | -0.5                             | -0.5000000000
        NUMBER                   | 3   | -2   | decimal(5,0)   | 99900                            | 99900
        NUMBER                   | 2   | 5    | decimal(5,5)   | 0.00099                          | 0.00099
        BINARY_FLOAT             | 0   | 0    | float          | 1.00000001E-001                  | 0.1
        BINARY_DOUBLE            | 0   | 0    | double         | 3.0000000000000004E-001          | 0.30000000000000004
        DATE                     | 7   | 0    | timestamp_ntz  | 2021-03-28 02:30:00              | 2021-03-28 02:30:00
        DATE                     | 7   | 0    | timestamp_ntz  | 0044-03-15 12:00:00 BC           | -0043-03-15 12:00:00
        TIMESTAMP                | 0   | 9    | timestamp_ntz  | 2020-01-01 10:00:00.123456789    | 2020-01-01 10:00:00.123456
        TIMESTAMP WITH TIME ZONE | 0   | 6    | timestamp      | 2021-10-31 00:30:00.000000000    | 2021-10-31 00:30:00
        INTERVALYM               | 2   | 0    | string         | +01-02                           | +01-02
        """)
    void aTypeHoldsAllItsValues(String type, int precision, int scale, String delta, String printed, String arrives) {
        DeltaType found = column(type, precision, scale).type().delta();
        assertThat(found).hasToString(delta);
        assertThat(Printed.read(found, printed)).isEqualTo(arrives);
    }

    @Test
    void aBareNumberTakesUnconstrainedDecimalAndADateKeepsItsTime() {
        assertThat(column("NUMBER", 0, -127).type().has(ColumnType.Trait.UNCONSTRAINED_DECIMAL))
                .isTrue();
        assertThat(column("DATE", 7, 0).select())
                .isEqualTo("REPLACE(TO_CHAR(\"C\", 'YYYY-MM-DD HH24:MI:SS BC'), ' AD')");
        assertThat(column("TIMESTAMP WITH LOCAL TIME ZONE", 0, 6).select()).contains("SYS_EXTRACT_UTC(\"C\")");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        DATE                     | 2020-01-01 10:00:00           | CAST(TO_TIMESTAMP('2020-01-01 10:00:00', 'YYYY-MM-DD HH24:MI:SS.FF9') AS DATE)
        TIMESTAMP                | 2020-01-01 10:00:00.123456789 | TO_TIMESTAMP('2020-01-01 10:00:00.123456789', 'YYYY-MM-DD HH24:MI:SS.FF9')
        TIMESTAMP WITH TIME ZONE | 2020-01-01 10:00:00.500000000 | FROM_TZ(TO_TIMESTAMP('2020-01-01 10:00:00.5', 'YYYY-MM-DD HH24:MI:SS.FF9'), '+00:00')
        NUMBER                   | 1.0E+30                       | 1000000000000000000000000000000
        """)
    void aWatermarksBoundIsALiteralOfTheColumnsOwnType(String type, String greatest, String literal) {
        Stamp stamp = new Stamp(List.of(column(type, 0, 0)), sql);
        assertThat(stamp.compare(">=", stamp.axis().position(greatest))).isEqualTo("\"C\" >= " + literal);
    }

    @Test
    void splitsUseOraclesSql() {
        Table stored = new Table("T", Table.Kind.TABLE, List.of(), List.of(), List.of(), 1, 1);
        assertThat(sql.mod(sql.hash(column("VARCHAR2", 9, 0)).orElseThrow(), 4)).isEqualTo("MOD(ORA_HASH(\"C\"), 4)");
        assertThat(sql.hash(column("CLOB", 0, 0))).isEmpty();
        assertThat(sql.sample(stored, Selection.all("T"), 1e-12).orElseThrow().from())
                .isEqualTo("T SAMPLE (0.000001)");
        assertThat(sql.sample(stored, Selection.all("T"), 1).orElseThrow().from())
                .isEqualTo("T");
        assertThat(sql.literal(column("RAW", 9, 0), "00FF")).isEqualTo("HEXTORAW('00FF')");
    }

    @ParameterizedTest
    @CsvSource({
        "3113, PASSING",
        "1555, PASSING",
        "12516, PASSING",
        "1017, LOGIN",
        "1031, DENIED",
        "12541, UNREACHABLE",
        "1013, TIMEOUT",
        "904, OTHER"
    })
    void onlySomeErrorsPass(int code, Connector.Failure failure) {
        assertThat(new OracleConnector().classify(new SQLException("", "72000", code)))
                .isEqualTo(failure);
    }
}
