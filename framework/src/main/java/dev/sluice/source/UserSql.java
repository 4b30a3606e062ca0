package dev.sluice.source;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.spec.Name;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL from a spec, made safe to put between parentheses. */
public final class UserSql {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\\n]*+|/\\*.*?\\*/)|[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|`[^`]*+`"
                    + "|(?<dollars>\\$\\w*+\\$).*?\\k<dollars>|[\\w$]++|\\S",
            Pattern.DOTALL);

    private UserSql() {}

    /** Drops a last semicolon and last comments, and refuses a second statement. */
    public static String clean(Name sql) {
        Matcher token = TOKEN.matcher(sql.text());
        int end = 0;
        boolean ended = false;
        while (token.find()) {
            if (token.group().equals(";")) {
                ended = true;
            } else if (token.group("comment") == null) {
                if (ended) {
                    throw new InvalidSpecException(
                            sql.at(), "This SQL goes on after a semicolon. Write one statement.");
                }
                end = token.end();
            }
        }
        return sql.text().substring(0, end);
    }
}
