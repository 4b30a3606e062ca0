package dev.sluice.cli;

import dev.sluice.error.Location;
import dev.sluice.error.Problem;
import dev.sluice.error.Secrets;
import dev.sluice.report.Figures;
import dev.sluice.spec.Spec;
import dev.sluice.spec.SpecLoader;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;

@CommandLine.Command(description = "Report every problem in the specs. Needs no database, secret or Spark.")
final class ValidateCommand extends Subcommand {
    enum Format {
        TEXT,
        GITHUB
    }

    record Verdict(String name, String file, String status, List<Problem> problems) {}

    @CommandLine.Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "A spec, or a folder of them, searched to any depth.")
    List<Path> paths;

    @CommandLine.Option(
            names = "--format",
            paramLabel = "FORMAT",
            defaultValue = "text",
            description = "text (the default), or github for annotations on a pull request.")
    Format format;

    @Override
    int call() {
        require(!(root.json && format == Format.GITHUB), "Choose --json or --format github.");
        List<Spec> specs = loader().loadAll(paths, SpecLoader.Needs.NOTHING);
        List<Problem> problems = specs.stream()
                .flatMap(spec -> spec.problems().stream())
                .distinct()
                .toList();
        if (format == Format.GITHUB) {
            problems.forEach(problem -> console().result(annotation(problem)));
        } else {
            problems.forEach(problem -> console().note(problem.toString()));
        }
        if (root.json) {
            specs.forEach(spec -> console()
                    .json(new Verdict(
                            spec.name(),
                            spec.file().toString(),
                            spec.problems().isEmpty() ? "valid" : "invalid",
                            spec.problems())));
        } else {
            long valid =
                    specs.stream().filter(spec -> spec.problems().isEmpty()).count();
            console().result(Figures.count(valid, "valid spec") + ", " + Figures.count(problems.size(), "problem"));
        }
        return problems.isEmpty() ? 0 : Failure.INVALID;
    }

    /** A workflow command of GitHub Actions, escaped so that a spec's text cannot start another. */
    private static String annotation(Problem problem) {
        Location at = problem.at();
        String file = escaped(at.file()).replace(":", "%3A").replace(",", "%2C");
        return "::error file=" + file + ",line=" + at.line() + ",col=" + at.column() + "::"
                + escaped(problem.message());
    }

    private static String escaped(String text) {
        return Secrets.scrub(text).replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }
}
