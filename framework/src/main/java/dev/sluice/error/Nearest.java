package dev.sluice.error;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the name that a typo was meant to be. */
public final class Nearest {
    private Nearest() {}

    /** A sentence to append to a message, with a leading space; empty if there are no candidates. */
    public static String hint(String typed, Collection<String> candidates) {
        String lower = typed.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .min(Comparator.comparing(
                        name -> LevenshteinDistance.getDefaultInstance().apply(lower, name.toLowerCase(Locale.ROOT))))
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }
}
