package dev.sluice.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.error.Nearest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The options that every command takes, and the list of commands. */
@Command(
        name = "sluice",
        description = "Copies tables from relational databases into Delta Lake.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:done",
            "1:a run failed, or verify found a difference",
            "2:a spec or the command line is invalid"
        })
final class RootCommand {
    static final String VERBOSE = "--verbose";

    private static final List<Map.Entry<String, Class<? extends Subcommand>>> COMMANDS = List.of(
            Map.entry("run", RunCommand.class),
            Map.entry("validate", ValidateCommand.class),
            Map.entry("plan", PlanCommand.class),
            Map.entry("discover", DiscoverCommand.class),
            Map.entry("verify", VerifyCommand.class),
            Map.entry("status", StatusCommand.class),
            Map.entry("show", ShowCommand.class),
            Map.entry("maintain", MaintainCommand.class),
            Map.entry("init", InitCommand.class),
            Map.entry("completion", CompletionCommand.class));

    @Option(
            names = "--project",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The project file. Default: the nearest sluice.yaml at or above each spec.")
    @Nullable
    Path project;

    @Option(
            names = "--json",
            scope = ScopeType.INHERIT,
            description = "Print one JSON object a line, one for each pipeline.")
    boolean json;

    @Option(names = VERBOSE, scope = ScopeType.INHERIT, description = "Show the log of Spark and the other libraries.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    final Invocation invocation;

    RootCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    static int execute(String[] args, Invocation invocation) {
        RootCommand root = new RootCommand(invocation);
        Console console = invocation.console();
        CommandLine parser = parser(root, args.length == 0 || args[0].equals("completion") ? "" : args[0]);
        try {
            List<CommandLine> parsed = parser.parseArgs(args).asCommandLineList();
            CommandLine last = parsed.get(parsed.size() - 1);
            if (root.help || parsed.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
                console.result(usage(last));
            } else if (root.version) {
                console.result("sluice "
                        + requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not built as a jar)"));
            } else if (last.getCommand() instanceof Subcommand command) {
                return command.call();
            } else {
                console.note(usage(parser));
                return Failure.INVALID;
            }
            return 0;
        } catch (ParameterException e) {
            console.note(
                    e.getMessage() + (e instanceof UnmatchedArgumentException unmatched ? "." + hint(unmatched) : "")
                            + "\nSee '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
            return Failure.INVALID;
        } catch (RuntimeException | Error e) {
            Failure failure = Failure.of("", e, root.verbose);
            console.note(failure.error());
            return failure.exitCode();
        }
    }

    /** Reading a command's annotations takes time, so if {@code only} names one, the others are left out. */
    static CommandLine parser(RootCommand root, String only) {
        CommandLine parser = new CommandLine(root);
        boolean named = COMMANDS.stream().anyMatch(command -> command.getKey().equals(only));
        COMMANDS.stream()
                .filter(command -> !named || command.getKey().equals(only))
                .forEach(command -> parser.addSubcommand(command.getKey(), command.getValue()));
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100);
    }

    private static String usage(CommandLine command) {
        return command.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing();
    }

    /** Names the option, or else the command, that is most like the first word that was not understood. */
    private static String hint(UnmatchedArgumentException e) {
        CommandLine.Model.CommandSpec command = e.getCommandLine().getCommandSpec();
        return Nearest.hint(
                e.getUnmatched().get(0), (e.isUnknownOption() ? command.optionsMap() : command.subcommands()).keySet());
    }
}
