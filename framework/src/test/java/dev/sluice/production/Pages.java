package dev.sluice.production;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the pages of one of Spark's UIs. */
final class Pages {
    private static final Pattern LINK = Pattern.compile("href=\"([^\"#]+)");
    /** Files of the UI itself, and links that act. */
    private static final Pattern SKIPPED = Pattern.compile("static|kill|heapHistogram|javascript");

    private Pages() {}

    static String read(URI page) throws IOException {
        return Resources.toString(page.toURL(), UTF_8);
    }

    /** Every page of the same server that links lead to. */
    static Map<URI, String> crawl(URI start) throws IOException {
        Map<URI, String> pages = new HashMap<>();
        Deque<URI> next = new ArrayDeque<>(List.of(start));
        while (!next.isEmpty()) {
            URI page = next.pop();
            if (pages.containsKey(page) || !start.getAuthority().equals(page.getAuthority())) {
                continue;
            }
            pages.put(page, read(page));
            LINK.matcher(pages.get(page))
                    .results()
                    .map(link -> link.group(1).replace("&amp;", "&"))
                    .filter(link -> !SKIPPED.matcher(link).find() && !link.contains(".sort="))
                    .forEach(link -> next.add(page.resolve(link)));
        }
        return pages;
    }
}
