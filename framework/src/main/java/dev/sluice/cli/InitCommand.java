package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.sluice.error.SluiceException;
import dev.sluice.spec.EditorSchemas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import picocli.CommandLine;

@CommandLine.Command(description = "Start a project folder.")
final class InitCommand extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "DIR",
            arity = "0..1",
            defaultValue = ".",
            description = "The folder. Default: this one.")
    Path folder;

    @Override
    int call() {
        Path project = folder.resolve("sluice.yaml").normalize();
        Path specs = folder.resolve("pipelines").normalize();
        require(!Files.exists(project), project + " is there already. Edit it, or choose another folder.");
        try {
            Files.createDirectories(specs);
            String template = Resources.toString(Resources.getResource(InitCommand.class, "new-project.yaml"), UTF_8);
            Files.writeString(
                    project, EditorSchemas.lineForProjectIn(folder) + "\n" + template, StandardOpenOption.CREATE_NEW);
            if (!Files.exists(folder.resolve(".gitignore"))) {
                Files.writeString(folder.resolve(".gitignore"), "/lake/\n");
            }
        } catch (IOException e) {
            throw new SluiceException(
                    "Cannot write to " + folder + " (" + e + "). Check the path and its permissions.", e);
        }
        if (root.json) {
            console().json(Map.of("project", project.toString()));
        } else {
            console()
                    .result("Wrote " + project
                            + ". Put your database's url and user into it, then:\n  export DB_PASSWORD=...\n  "
                            + program() + " discover db --out " + shellWord(specs) + "\n  " + program() + " run "
                            + shellWord(specs));
        }
        return 0;
    }
}
