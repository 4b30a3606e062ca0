package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What works with no database. */
class CommandLineTest {
    private static final String VALID =
            "source: {url: 'jdbc:sqlite:${env:UNSET}', table: t, password: '${env:UNSET}'}\nsink: {path: '${name}'}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rnu x                         | Did you mean 'run'?
            run                           | Missing required parameter: 'PATH'
            run x --ful-refresh           | Did you mean '--full-refresh'?
            run x --parallel 0            | at least 1
            run x --full-refresh --from 1 | cannot go with --from
            run no-such.yaml              | no-such.yaml:1:1: There is no such file
            validate x --format xml       | --format
            --json                        | Usage: sluice
            """)
    void aBadCommandLineExitsWithTwo(String line, String message) {
        Cli cli = Cli.run((Object[]) line.split(" ")).exits(2);
        assertThat(cli.err()).contains(message).doesNotContain("\tat ");
        assertThat(cli.out()).isEmpty();
    }

    @Test
    void helpAndCompletionKnowEveryCommand() {
        assertThat(Cli.run("--help").exits(0).out()).contains("run", "discover", "maintain", "Exit codes");
        assertThat(Cli.run("verify", "--help").exits(0).out()).contains("--repair", "--json");
        assertThat(Cli.run("completion").exits(0).out())
                .contains("complete -F _complete_sluice", "--full-refresh", "--tables");
    }

    @Test
    void validateReportsInEachForm() throws IOException {
        Files.writeString(folder.resolve("good.yaml"), VALID);
        assertThat(Cli.run("validate", folder).exits(0).out()).isEqualTo("1 valid spec, 0 problems\n");

        Files.writeString(folder.resolve("bad, 1.yaml"), VALID + "\"größe\\n::stop\": 1\n");
        assertThat(Cli.run("validate", folder).exits(2).err())
                .startsWith(folder + "/bad, 1.yaml:3:1: Unknown key 'größe");
        assertThat(Cli.run("validate", folder, "--format", "github").exits(2).out())
                .startsWith("::error file=" + folder + "/bad%2C 1.yaml,line=3,col=1::Unknown key 'größe%0A::stop'");
        assertThat(Cli.run("--json", "validate", folder).exits(2).json("/status"))
                .containsExactly("invalid", "valid");
    }

    @Test
    void initStartsAValidProjectOnce() throws IOException {
        Path project = folder.resolve("my project");
        assertThat(Cli.run("init", project).exits(0).out()).contains("discover db --out '" + project + "/pipelines'");
        Files.writeString(project.resolve("pipelines/a.yaml"), "source: {connection: db, table: a}");
        Cli.run("validate", project).exits(0);
        assertThat(project.resolve("sluice.yaml"))
                .content()
                .startsWith("# yaml-language-server: $schema=.sluice/project.schema.json");
        assertThat(project.resolve(".sluice/project.schema.json")).exists();
        assertThat(Cli.run("init", project).exits(2).err()).contains("there already");
    }

    @Test
    void theScriptValidatesWithoutSparkOrLogging() throws IOException {
        Path classes = folder.resolve("classes.txt");
        ProcessBuilder script = new ProcessBuilder("../bin/sluice", "validate", "../pipelines", "../examples");
        script.environment().put("SLUICE_JAVA_OPTS", "-Xlog:class+load:file=" + classes);
        assertThat(Programs.run(script)).matches("\\d+ valid specs, 0 problems\n");
        assertThat(Files.readString(classes))
                .contains("com.networknt")
                .doesNotContain("org.apache.spark", "org.apache.hadoop", "org.apache.logging", "com.google.inject");
        assertThat(Programs.run(new ProcessBuilder("../bin/sluice", "--version")))
                .matches("sluice \\d+\\.\\d+.*\n");
    }

    @Test
    void otherOutputClearsTheBarAndDrawsItAgain() {
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        Console console = new Console(terminal, terminal);
        ProgressDisplay display = new ProgressDisplay(console, true);
        display.reading("a", 5, 10, 1, 2);
        console.result("done");
        display.end("a");
        assertThat(terminal.toString(UTF_8).replaceAll("\033\\[\\?7.", "").split("\r\033\\[K", -1))
                .satisfiesExactly(
                        start -> assertThat(start).isEmpty(),
                        bar -> assertThat(bar).startsWith("a [########--------] 5 rows"),
                        result -> assertThat(result).isEqualTo("done\n"),
                        bar -> assertThat(bar).startsWith("a [########"),
                        end -> assertThat(end).isEmpty());
    }

    @Test
    void bashCompletesCommandsAndFlags() throws IOException {
        Path script = Files.writeString(
                folder.resolve("completion"), Cli.run("completion").exits(0).out());
        String complete =
                "source \"$0\"; COMP_WORDS=(sluice \"$@\"); COMP_CWORD=$#; COMP_LINE=\"sluice $*\"; _complete_sluice 2>/dev/null; echo \"${COMPREPLY[*]}\"";

        assertThat(Programs.run(new ProcessBuilder("bash", "-c", complete, script.toString(), "ve")))
                .isEqualTo("verify\n");
        assertThat(Programs.run(new ProcessBuilder("bash", "-c", complete, script.toString(), "run", "--fu")))
                .isEqualTo("--full-refresh\n");
    }

    @Test
    void validateFindsTheOneMistakeAmongFiveHundredSpecs() throws IOException {
        for (int i = 0; i < 500; i++) {
            Files.writeString(
                    folder.resolve("t" + i + ".yaml"),
                    VALID + (i == 321 ? "watermark: {colum: ts}" : "watermark: {column: ts}"));
        }
        Cli validate = Cli.run("validate", folder).exits(2);

        assertThat(validate.out()).isEqualTo("499 valid specs, 1 problem\n");
        assertThat(validate.err()).startsWith(folder + "/t321.yaml:3:13: ");
    }
}
