package dev.sluice.cli;

import picocli.AutoComplete;
import picocli.CommandLine;

@CommandLine.Command(description = "Print a completion script for bash and zsh: source <(sluice completion)")
final class CompletionCommand extends Subcommand {
    @Override
    int call() {
        console().result(AutoComplete.bash("sluice", command.root().commandLine()));
        return 0;
    }
}
