package dev.sluice.error;

import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers every secret that this JVM has resolved, so that none is shown, whoever quotes it in a message. */
public final class Secrets {
    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    private Secrets() {}

    public static String remember(String secret) {
        if (!secret.isBlank()) {
            KNOWN.add(secret);
        }
        return secret;
    }

    public static String scrub(String text) {
        String scrubbed = text;
        // Longest first: a secret may contain another.
        for (String secret : KNOWN.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList()) {
            scrubbed = scrubbed.replace(secret, "***");
        }
        return scrubbed;
    }
}
