package dev.sluice.report;

import static java.util.stream.Collectors.joining;

import com.google.common.html.HtmlEscapers;
import dev.sluice.error.Secrets;
import java.util.Locale;
import java.util.stream.Stream;

/** A piece of HTML. Whatever else is put into one is escaped, so names and values stay text. */
record Html(String markup) {
    /** Fills each {@code {}} of the template. */
    static Html of(String template, Object... values) {
        String[] between = template.split("\\{}", -1);
        StringBuilder markup = new StringBuilder(between[0]);
        for (int i = 0; i < values.length; i++) {
            markup.append(
                            values[i] instanceof Html html
                                    ? html.markup
                                    : HtmlEscapers.htmlEscaper().escape(Secrets.scrub(values[i].toString())))
                    .append(between[i + 1]);
        }
        return new Html(markup.toString());
    }

    static Html all(Stream<Html> pieces) {
        return new Html(pieces.map(Html::markup).collect(joining("\n")));
    }

    /** {@code part} of {@code whole} as a CSS length. */
    static Html percent(long part, long whole) {
        return new Html(String.format(Locale.ROOT, "%.2f%%", 100.0 * part / Math.max(1, whole)));
    }
}
