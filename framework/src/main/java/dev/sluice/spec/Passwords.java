package dev.sluice.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.sluice.error.Location;
import dev.sluice.error.Secrets;
import dev.sluice.error.SluiceException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Knows where passwords stand in a connection, refuses literal ones, and has the rest remembered as secrets. */
final class Passwords {
    private static final String KEY =
            "(?:password\\d?|passwd|pwd|passphrase|token|secret(?:[._-]?(?:access[._-]?)?key)?)";
    private static final Pattern SECRET_KEY = Pattern.compile("(?i).*" + KEY + "|.*\\.account\\.key\\..*");
    private static final Pattern WHOLE = Pattern.compile("(?s)\\A(.+)");
    private static final List<Pattern> IN_URL = List.of(
            Pattern.compile("(?i)" + KEY + "\\s*=\\s*([^&;]+)"),
            Pattern.compile("//[^/:@?;]*:([^/?;]+)@"),
            Pattern.compile("(?i)^jdbc:oracle:\\w+:[^/@]+/(.+)@"));

    private Passwords() {}

    /** The parts of a connection's values that are secret. A literal one is reported. */
    static List<Template> ofConnection(Value connection) {
        List<Template> secrets = new ArrayList<>(whole(connection.get("password"), "password"));
        secrets.addAll(
                referencesOnly(
                        connection.get("url"),
                        IN_URL,
                        "A literal password in a URL is refused. Take it out, and add 'password: ${env:NAME}' or '${file:PATH}'."));
        secretSettings(connection.get("properties")).forEach(setting -> secrets.addAll(whole(setting, "password")));
        return secrets;
    }

    /** The secret that {@code value} is, if it is set. A literal one is reported. */
    static List<Template> whole(Value value, String what) {
        return referencesOnly(
                value,
                List.of(WHOLE),
                "A literal " + what + " is refused, also as a default. Write ${env:NAME} or ${file:PATH}.");
    }

    static List<Value> secretSettings(Value settings) {
        return settings.keys().stream()
                .filter(key -> SECRET_KEY.matcher(key).matches())
                .map(settings::get)
                .toList();
    }

    /** Reads settings, of which the secret ones will never be shown. */
    static Map<String, String> settings(Value settings) {
        secretSettings(settings).forEach(setting -> setting.text().ifPresent(Secrets::remember));
        return settings.texts();
    }

    /** Reads a URL. A password in it will never be shown, even if the whole URL came from a reference. */
    static Optional<String> url(Value url) {
        Optional<String> text = url.text();
        text.ifPresent(filled -> IN_URL.forEach(place -> {
            place.matcher(filled).results().forEach(match -> rememberEncoded(match.group(1)));
            url.template()
                    .orElseThrow()
                    .partsAt(place)
                    .forEach(part -> url.variables().peek(part).ifPresent(Secrets::remember));
        }));
        return text;
    }

    /** Looks the value up when it is first asked for. */
    static Optional<Secret> lazy(Value value) {
        Providers providers = value.variables().providers();
        return value.template().map(template -> once(value.keyAt(), () -> template.fill(providers::valueOf)));
    }

    static Secret once(Location at, Supplier<String> lookUp) {
        Supplier<String> remembered = Suppliers.memoize(() -> {
            try {
                return Secrets.remember(lookUp.get());
            } catch (SluiceException e) {
                throw new SluiceException(at + ": " + e.getMessage(), e);
            }
        });
        return remembered::get;
    }

    private static List<Template> referencesOnly(Value value, List<Pattern> places, String refusal) {
        List<Template> parts = value.template().stream()
                .flatMap(template -> places.stream().flatMap(place -> template.partsAt(place).stream()))
                .toList();
        if (parts.stream().anyMatch(Template::hasLiteral)) {
            value.reject(refusal);
        }
        return parts;
    }

    private static void rememberEncoded(String password) {
        Secrets.remember(password);
        Secrets.remember(URLDecoder.decode(password.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
    }
}
