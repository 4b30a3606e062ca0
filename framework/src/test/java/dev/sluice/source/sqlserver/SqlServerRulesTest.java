package dev.sluice.source.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.source.Axis;
import dev.sluice.source.Connector;
import dev.sluice.source.Selection;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import dev.sluice.testing.Printed;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can be known without a server: the SQL that Sluice writes, and what it makes of the text that the manuals promise. */
class SqlServerRulesTest {
    private final Sql sql = new SqlServerSql();

    private SourceColumn column(String declared) {
        return new SourceColumn("c", sql.quote("c"), SqlServerTypes.of(declared, 19, 4, "Latin1_General_CI_AS"), true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        bit               | boolean       | CONVERT(varchar(50), [c])                        | 1                                  | true
        tinyint           | smallint      | CONVERT(varchar(50), [c])                        | 255                                | 255
        money             | decimal(19,4) | CONVERT(varchar(50), CAST([c] AS decimal(19,4))) | -922337203685477.5808              | -922337203685477.5808
        real              | float         | CONVERT(varchar(30), CAST([c] AS float), 3)      | 1.0000000149011612e-001            | 0.1
        float             | double        | CONVERT(varchar(30), CAST([c] AS float), 3)      | 1.7976931348623157e+308            | 1.7976931348623157E308
        date              | date          | CONVERT(varchar(34), [c], 121)                   | 1582-10-09                         | 1582-10-09
        datetime          | timestamp_ntz | CONVERT(varchar(34), [c], 121)                   | 2021-03-28 02:30:00.003            | 2021-03-28 02:30:00.003
        datetime2(7)      | timestamp_ntz | CONVERT(varchar(34), [c], 121)                   | 9999-12-31 23:59:59.9999999        | 9999-12-31 23:59:59.999999
        datetimeoffset(7) | timestamp     | CONVERT(varchar(34), [c], 121)                   | 2021-10-31 02:30:00.0000000 -03:30 | 2021-10-31 06:00:00
        time(7)           | string        | CONVERT(varchar(34), [c], 121)                   | 23:59:59.9999999                   | 23:59:59.9999999
        timestamp         | bigint        | CONVERT(varchar(20), CONVERT(bigint, [c]))       | 2001                               | 2001
        xml               | string        | CONVERT(nvarchar(max), [c])                      | <a/>                               | <a/>
        hierarchyid       | string        | [c].ToString()                                   | /1/2/                              | /1/2/
        """)
    void aTypeIsSelectedAsTextThatLosesNothing(
            String declared, String delta, String selected, String printed, String arrives) {
        SourceColumn column = column(declared);
        assertThat(column.type().delta()).hasToString(delta);
        assertThat(column.text()).isEqualTo(selected);
        assertThat(Printed.read(column.type().delta(), printed)).isEqualTo(arrives);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        datetime          | 2020-01-01 10:00:00.003            | CAST(CAST(N'2020-01-01 10:00:00.003' AS datetime2(7)) AS datetime)
        datetime          | 1700-01-01 00:00:00                | CAST(CAST(N'1753-01-01 00:00:00' AS datetime2(7)) AS datetime)
        datetime2(7)      | 2020-01-01 10:00:00.1234567        | CAST(N'2020-01-01 10:00:00.1234567' AS datetime2(7))
        datetimeoffset(7) | 2020-01-01 10:00:00.1234567 +02:00 | CAST(N'2020-01-01 08:00:00.1234567' AS datetimeoffset(7))
        date              | 2020-01-01                         | CAST(N'2020-01-01' AS date)
        timestamp         | 2001                               | CONVERT(binary(8), CAST(2001 AS bigint))
        timestamp         | -5                                 | CONVERT(binary(8), CAST(0 AS bigint))
        """)
    void aWatermarksBoundIsALiteralOfTheColumnsOwnType(String declared, String greatest, String literal) {
        Stamp stamp = new Stamp(List.of(column(declared)), sql);
        assertThat(stamp.compare(">=", stamp.axis().position(greatest))).isEqualTo("[c] >= " + literal);
    }

    @Test
    void namesAndValuesStayText() {
        assertThat(sql.quote("a]; DROP [b")).isEqualTo("[a]]; DROP [b]");
        assertThat(sql.literal(column("nvarchar(9)"), "it's")).isEqualTo("N'it''s'");
        assertThat(sql.literal(column("varchar(9)"), "é"))
                .isEqualTo("CAST(N'é' COLLATE Latin1_General_CI_AS AS varchar(8000))");
        assertThat(sql.literal(column("int"), "1 OR 1=1")).isEqualTo("N'1 OR 1=1'");
        assertThat(sql.text("a\\\nb")).isEqualTo("(CAST(N'' AS nvarchar(max)) + N'a\\' + N'\nb')");
    }

    @Test
    void splitsUseTransactSql() {
        assertThat(sql.limit("SELECT DISTINCT [c] FROM t ORDER BY [c]", 5))
                .isEqualTo("SELECT DISTINCT TOP (5) [c] FROM t ORDER BY [c]");
        assertThat(sql.mod(sql.hash(column("nvarchar(9)")).orElseThrow(), 4))
                .isEqualTo("((CONVERT(bigint, SUBSTRING(CAST(HASHBYTES('MD5', [c]) AS binary(16)), 1, 4))) % 4)");
        assertThat(sql.sample(Table.ofQuery("t", List.of()), Selection.all("t"), 0.5)
                        .orElseThrow()
                        .select("1"))
                .isEqualTo("SELECT 1 FROM t WHERE ((CHECKSUM(NEWID()) & 1073741823) < 536870912)");
        assertThat(column("nvarchar(max)").type().axis()).isEqualTo(Axis.NONE);
    }

    @ParameterizedTest
    @CsvSource({
        "1205, 40001, PASSING",
        "40613, S0001, PASSING",
        "0, 08S01, PASSING",
        "18456, S0001, LOGIN",
        "229, S0005, DENIED",
        "4060, S0001, UNREACHABLE",
        "0, HY008, TIMEOUT",
        "102, S0001, OTHER"
    })
    void onlySomeErrorsPass(int code, String state, Connector.Failure failure) {
        assertThat(new SqlServerConnector().classify(new SQLException("", state, code)))
                .isEqualTo(failure);
    }
}
