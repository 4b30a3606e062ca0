package dev.sluice.spec;

import dev.sluice.error.Nearest;
import dev.sluice.error.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code ${...}} in values, and keeps a spec from reaching past its project file with them. */
final class Variables {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\$\\{|\\$\\{([^{}]*)(}?)");
    private static final Pattern REFERENCE = Pattern.compile("(?s)(\\w+):(.+?)(?::-(.*))?");

    private final Providers providers;
    private final Project project;
    private final @Nullable String name;
    private final Problems problems;

    /** {@code name} is the pipeline's, or null where {@code ${name}} has no meaning. */
    Variables(Providers providers, Project project, @Nullable String name, Problems problems) {
        this.providers = providers;
        this.project = project;
        this.name = name;
        this.problems = problems;
    }

    Providers providers() {
        return providers;
    }

    Problems problems() {
        return problems;
    }

    /** Empty if the value is not a scalar, or is at fault. */
    Optional<Template> template(Node value) {
        if (value.kind() != Node.Kind.SCALAR || problems.isRejected(value)) {
            return Optional.empty();
        }
        try {
            List<Template.Reference> references = new ArrayList<>();
            Template template = new Template(expand(value, references, List.of()), references);
            if (!value.origin().isProject() && references.stream().anyMatch(project::isSecret)) {
                throw new SluiceException("This variable holds a secret of the project, so a spec cannot use it.");
            }
            return Optional.of(template);
        } catch (SluiceException e) {
            problems.reject(value, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** The value, if it can be had here and now without asking a plugin's vault. */
    Optional<String> peek(Template template) {
        try {
            return template.references().stream().allMatch(reference -> providers.isBuiltIn(reference.provider()))
                    ? Optional.of(template.fill(providers::valueOf))
                    : Optional.empty();
        } catch (SluiceException e) {
            return Optional.empty();
        }
    }

    private String expand(Node value, List<Template.Reference> references, List<String> within) {
        if (value.text().indexOf(Template.HOLE) >= 0) {
            throw new SluiceException("A value cannot hold the NUL character.");
        }
        return PLACEHOLDER.matcher(value.text()).replaceAll(match -> {
            if (match.group(1) == null) {
                return Matcher.quoteReplacement("${");
            }
            if (match.group(2).isEmpty()) {
                throw new SluiceException("A '${' needs its '}', and cannot hold another. Write $${ for a plain ${.");
            }
            return Matcher.quoteReplacement(replacement(match.group(1), value.origin(), references, within));
        });
    }

    private String replacement(
            String inside, Node.Origin origin, List<Template.Reference> references, List<String> within) {
        if (inside.equals("name")) {
            if (name == null) {
                throw new SluiceException("${name} works only in 'defaults' and in a spec's other keys.");
            }
            return name;
        }
        Matcher parts = REFERENCE.matcher(inside);
        if (parts.matches() && parts.group(1).equals("var")) {
            return variable(parts.group(2), parts.group(3), references, within);
        }
        if (!parts.matches() || !providers.has(parts.group(1))) {
            throw new SluiceException(
                    "Write a variable as ${env:NAME}, ${env:NAME:-default}, ${file:PATH}, ${var:NAME} or ${name}; or $${ for a plain ${.");
        }
        if (project.exists() && !origin.isProject()) {
            throw new SluiceException("Under a project file, a spec cannot use ${" + parts.group(1)
                    + ":}. Have the value added to 'vars' in " + project.file() + ", and use ${var:NAME}.");
        }
        references.add(new Template.Reference(parts.group(1), parts.group(2), parts.group(3), origin.folder()));
        return String.valueOf(Template.HOLE);
    }

    private String variable(
            String key, @Nullable String fallback, List<Template.Reference> references, List<String> within) {
        Node value = project.vars().get(key);
        if (value == null && fallback != null) {
            return fallback;
        }
        if (value == null) {
            throw new SluiceException("There is no variable '" + key + "' under 'vars' in " + project.file() + "."
                    + Nearest.hint(key, project.vars().keySet()));
        }
        if (within.contains(key)) {
            throw new SluiceException("The variable '" + key + "' is defined by itself.");
        }
        return expand(
                value,
                references,
                Stream.concat(within.stream(), Stream.of(key)).toList());
    }
}
