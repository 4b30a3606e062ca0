package dev.sluice.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sluice.Sluice;
import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.Secrets;
import dev.sluice.spec.Pipeline;
import dev.sluice.spec.Spec;
import dev.sluice.spec.SpecLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/**
 * A command that does the same for each pipeline, several at a time. One that fails, or is invalid, does not stop the
 * rest. Outcomes are printed in the order of the specs.
 *
 * @param <R> the report on one pipeline
 */
abstract class PipelineCommand<R> extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "A spec, or a folder of them, searched to any depth.")
    List<Path> paths;

    @CommandLine.Option(
            names = "--parallel",
            paramLabel = "N",
            defaultValue = "4",
            description = "How many pipelines to work on at once. Default: 4.")
    int parallel;

    /** Has a report or a failure. */
    record Outcome<R>(
            Spec spec, @Nullable R report, @Nullable Failure failure) {}

    private final Set<String> told = new HashSet<>();

    abstract SpecLoader.Needs needs();

    abstract R perform(Sluice engine, Pipeline pipeline);

    /** Prints a report for people, as soon as it is there. */
    void print(R report) {}

    /** Checks the flags before any work starts. */
    void checkFlags() {}

    /** Prints what goes to standard error, with or without {@code --json}, and returns the report's exit code. */
    int judge(R report) {
        return 0;
    }

    Object json(Failure failure) {
        return failure;
    }

    void finish(List<Outcome<R>> outcomes) {}

    @Override
    int call() {
        require(parallel >= 1, "--parallel must be at least 1.");
        checkFlags();
        List<Spec> specs = loader().loadAll(paths, needs());
        if (specs.isEmpty()) {
            console()
                    .note("There is no spec in "
                            + paths.stream().map(Path::toString).collect(joining(", ")) + ", only a project file.");
            return Failure.INVALID;
        }
        ExecutorService workers = Executors.newFixedThreadPool(Math.min(parallel, specs.size()));
        List<CompletableFuture<Outcome<R>>> pending = specs.stream()
                .map(spec -> CompletableFuture.supplyAsync(() -> attempt(spec), workers))
                .toList();
        workers.shutdown();
        List<Outcome<R>> outcomes = new ArrayList<>();
        int code = 0;
        for (CompletableFuture<Outcome<R>> next : pending) {
            Outcome<R> outcome = next.join();
            outcomes.add(outcome);
            code = Math.max(code, tell(outcome));
        }
        finish(outcomes);
        return code;
    }

    private Outcome<R> attempt(Spec spec) {
        try {
            Pipeline pipeline = spec.pipeline();
            if (pipeline == null) {
                throw new InvalidSpecException(spec.problems());
            }
            return new Outcome<>(spec, perform(root.invocation.engine(), pipeline), null);
        } catch (RuntimeException | Error e) {
            return new Outcome<>(spec, null, Failure.of(spec.name(), e, root.verbose));
        } finally {
            root.invocation.progress().end(spec.name());
        }
    }

    private int tell(Outcome<R> outcome) {
        Failure failure = outcome.failure();
        if (failure == null) {
            R report = requireNonNull(outcome.report());
            if (root.json) {
                console().json(report);
            } else {
                print(report);
            }
            return judge(report);
        }
        if (failure.exitCode() == Failure.INVALID) {
            // Every spec under a broken project file has that file's problems.
            Secrets.scrub(failure.error()).lines().filter(told::add).forEach(console()::note);
        } else {
            console().note(failure.name() + ": " + failure.error());
        }
        if (root.json) {
            console().json(json(failure));
        }
        return failure.exitCode();
    }
}
