package dev.sluice.spec;

import static dev.sluice.spec.Specs.MINIMAL;
import static dev.sluice.spec.Specs.SHOP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.error.Secrets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectFileTest {
    @TempDir
    Path folder;

    private Specs specs;

    @BeforeEach
    void start() {
        specs = new Specs(folder);
    }

    @Test
    void aDefaultPathStartsAtTheProjectFile() {
        specs.project(
                SHOP
                        + "vars: {lake: '${env:LAKE:-lake}'}\ndefaults: {source: {connection: shop}, sink: {path: '${var:lake}/${name}'}}");
        Path file = specs.write("deep/er/items.yaml", "source: {table: t}");
        assertThat(new SpecLoader(Map.of()).load(file).sink().path()).isEqualTo(folder + "/lake/items");
        assertThat(new SpecLoader(Map.of("LAKE", "s3a://b/${name}"))
                        .load(file)
                        .sink()
                        .path())
                .isEqualTo("s3a://b/${name}/items");
    }

    @Test
    void aNamedProjectFileWinsOverTheNearest() {
        Path other = specs.project(SHOP).write("other/prod.yaml", SHOP.replace("mem:shop", "mem:prod"));
        assertThat(new SpecLoader(Map.of(), other)
                        .load(specs.write("a.yaml", MINIMAL))
                        .connection()
                        .url())
                .isEqualTo("jdbc:h2:mem:prod");
    }

    @Test
    void theSpecWinsOverConflictingDefaults() {
        specs.project(SHOP + """
                defaults:
                  source: {connection: shop, table: "${name}", exclude: a}
                  split: {strategy: range, lowerBound: 1, numPartitions: 4}
                  watermark: {lookback: 2h}
                  sink: {path: out, onDelete: delete, partitionBy: a, properties: {a: "1"}}
                """);
        Pipeline own = specs.load(
                "source: {query: q, columns: b}\nsplit: {strategy: hash}\nsink: {clusterBy: b, properties: {b: 2}}");
        assertThat(own.source().toString()).contains("table=null, query=q", "columns=[b], exclude=[]");
        assertThat(own.split().toString()).contains("strategy=hash", "numPartitions=4, lowerBound=null");
        assertThat(own.sink().toString())
                .contains("mode=overwrite", "onDelete=KEEP", "partitionBy=[], clusterBy=[b], properties={a=1, b=2}");
        Pipeline incremental =
                specs.load("watermark: {column: ts}\nsplit: {predicates: [a, not a]}\nsource: {exclude: null}");
        assertThat(incremental.source().toString()).contains("table=orders", "exclude=[]");
        assertThat(incremental.split().strategy().text()).isEqualTo("predicates");
        assertThat(incremental.watermark().lookback().amount()).isEqualByComparingTo("7200");
        assertThat(incremental.sink().onDelete()).isEqualTo(SinkSpec.OnDelete.DELETE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            url: 'jdbc:h2:mem:x'           | 'url' belongs to a connection
            sessionInitStatement: x        | 'sessionInitStatement' belongs to a connection
            passwordCommand: [x]           | 'passwordCommand' belongs to a connection
            maxConnections: 9              | may only lower 'maxConnections', which is 8
            where: '${env:HOME}'           | a spec cannot use ${env:}
            where: '${file:x}'             | a spec cannot use ${file:}
            where: '${var:x:-${env:HOME}}' | cannot hold another
            where: '${var:pw}'             | holds a secret of the project
            where: '${var:indirect}'       | holds a secret of the project
            """)
    void aSpecCannotGetRoundIt(String key, String problem) {
        specs.env("PW", "guarded-pw")
                .project(
                        "connections: {shop: {url: 'jdbc:h2:mem:', password: '${env:PW}'}}\nvars: {pw: '${env:PW}', indirect: 'a${var:pw}'}");
        assertThat(specs.problems("source: {connection: shop, table: t, " + key + "}\nsink: {path: out}"))
                .singleElement()
                .asString()
                .contains(problem);
    }

    @Test
    void whatAVariableGivesIsNotExpandedAgain() {
        Pipeline pipeline =
                specs.env("X", "no").project(SHOP).load(MINIMAL + "name: '$${env:X}'\ndescription: ${name}");
        assertThat(pipeline.description()).isEqualTo("${env:X}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "url: 'jdbc:h2:mem:', password: hunter2",
                "url: 'jdbc:h2:mem:', password: '${env:PW:-hunter2}'",
                "url: 'jdbc:h2:mem:', properties: {sslPassword: hunter2}",
                "url: 'jdbc:postgresql://h/d?user=u&password=hunter2'",
                "url: 'jdbc:sqlserver://h;PWD={hunter2}'",
                "url: 'jdbc:mysql://u:hunter2@h/d'",
                "url: 'jdbc:oracle:thin:u/hunter2@h:1521/d'"
            })
    void refusesALiteralPasswordWithoutShowingIt(String keys) {
        assertThat(specs.problems("source: {table: t, " + keys + "}\nsink: {path: out}"))
                .singleElement()
                .asString()
                .contains("literal password")
                .doesNotContain("hunter2");
        assertThat(specs.project("connections: {shop: {" + keys + "}}").problems(MINIMAL))
                .singleElement()
                .asString()
                .startsWith("sluice.yaml:1:")
                .contains("literal password")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*tea: pot", "red #fox", "a$1\\b", "${env:OTHER}"})
    void aPasswordArrivesUnchangedAndIsScrubbed(String password) {
        Pipeline pipeline = specs.env("PW", password)
                .load("source: {url: 'jdbc:h2:mem:', table: t, password: '${env:PW}'}\nsink: {path: out}");
        assertThat(pipeline.connection().password().reveal()).isEqualTo(password);
        assertThat(pipeline.toString()).doesNotContain(password);
        assertThat(Secrets.scrub("is " + password)).isEqualTo("is ***");
    }

    @Test
    void remembersPasswordsInsideUrlsAndSettings() {
        specs.env("URL", "jdbc:postgresql://h/d?password=in%2Furl&a=b")
                .env("SSL", "in-property")
                .env("S3", "in-spark")
                .project(
                        "connections: {shop: {url: '${env:URL}', properties: {sslpassword: '${env:SSL}'}}}\nspark: {spark.hadoop.fs.s3a.secret.key: '${env:S3}'}")
                .load(MINIMAL);
        assertThat(Secrets.scrub("in%2Furl in/url in-property in-spark")).isEqualTo("*** *** *** ***");
    }

    @Test
    void whatIsNotSetFailsOnlyWhatNeedsIt() {
        specs.project("""
                connections:
                  shop: {url: 'jdbc:h2:mem:', password: '${env:PW}'}
                  crm: {url: '${env:CRM_URL}', maxConnections: '${env:CRM_CAP}', password: '${file:none}'}
                maskKey: ${env:MASK_KEY}
                """);
        Secret password = specs.load(MINIMAL).connection().password();
        assertThatThrownBy(password::reveal)
                .hasMessageContaining("sluice.yaml:2:31: The environment variable PW is not set");
        assertThat(specs.problems(MINIMAL.replace("shop", "crm, maxConnections: 20")))
                .hasSize(2)
                .first()
                .asString()
                .contains("sluice.yaml:3:14: The environment variable CRM_URL is not set");
        assertThat(specs.validate()).isEmpty();
    }

    @Test
    void readsAPasswordFromAFileOrACommand() {
        specs.write("secret", " from a file\n");
        assertThat(withKeys("password: '${file:secret}'").reveal()).isEqualTo(" from a file");
        assertThat(withKeys("passwordCommand: [echo, '$HOME; from a command']").reveal())
                .isEqualTo("$HOME; from a command");
        assertThatThrownBy(withKeys("passwordCommand: [sh, -c, 'echo leak; echo leak >&2; exit 3']")::reveal)
                .hasMessageContaining("exit code 3")
                .hasMessageNotContaining("leak");
        assertThatThrownBy(withKeys("passwordCommand: [no-such-vault]")::reveal)
                .hasMessageContaining("'no-such-vault' could not be run");
    }

    @Test
    void checksAProjectFileThatNoSpecUses() {
        specs.project(
                "connections:\n  shop: {url: 'jdbc:h2:', fetchsize: 1, window: 22:00-06:00 Europe/Berln}\nmaskKey: abc\ndefaults: {sink: {mod: x}}");
        assertThat(specs.validate())
                .satisfiesExactly(
                        problem -> assertThat(problem).contains("Did you mean 'fetchSize'?"),
                        problem -> assertThat(problem).contains("Did you mean 'Europe/Berlin'?"),
                        problem -> assertThat(problem).contains("literal mask key"),
                        problem -> assertThat(problem).contains("Did you mean 'mode'?"));
    }

    @Test
    void withoutAProjectFileThereAreNoNamesAndNoCommands() {
        assertThat(specs.problems(MINIMAL)).singleElement().asString().contains("needs a project file");
        assertThat(specs.problems(MINIMAL.replace("connection: shop", "url: 'jdbc:h2:', passwordCommand: [x]")))
                .singleElement()
                .asString()
                .contains("only under a connection in the project file");
    }

    private Secret withKeys(String keys) {
        return specs.project("connections: {shop: {url: 'jdbc:h2:mem:', " + keys + "}}")
                .load(MINIMAL)
                .connection()
                .password();
    }
}
