package dev.sluice.spec;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses Spark SQL that reaches outside its row. This needs no Spark; a run checks again with Spark's own parser. */
final class Expressions {
    private static final Pattern QUOTED_OR_COMMENT = Pattern.compile(
            "(?s)\\b[rR]'[^']*+'|\\b[rR]\"[^\"]*+\"|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`([^`]*+)`|--[^\\n]*+|/\\*.*?\\*/");
    private static final Pattern FORBIDDEN_CALL = Pattern.compile(
            "(?i)\\b(reflect|try_reflect|java_method|identifier|read_files|from_protobuf|to_protobuf|from_xml|schema_of_xml)_?\\s*\\(");
    private static final Pattern SUBQUERY = Pattern.compile(
            "(?i)\\bselect\\b|(?<!trim)\\(\\s*(?:from|table)\\s+(?!(?:is|in|not|like|between|and|or)\\b)\\w");

    private Expressions() {}

    static Optional<Name> read(Value value) {
        Optional<Name> expression = value.name();
        expression.flatMap(name -> fault(name.text())).ifPresent(value::reject);
        return expression;
    }

    private static Optional<String> fault(String expression) {
        if (expression.contains("${")) {
            return Optional.of(
                    "An expression cannot hold '${', which Spark would fill from the environment. Write concat('$', '{').");
        }
        // A name in backticks may still be a function's, but is never a keyword.
        String code = QUOTED_OR_COMMENT
                .matcher(expression)
                .replaceAll(match ->
                        match.group(1) == null ? " " : " " + match.group(1).replaceAll("\\W", "_") + "_");
        Matcher call = FORBIDDEN_CALL.matcher(code);
        if (call.find()) {
            return Optional.of("An expression cannot call " + call.group(1)
                    + ", which can run Java or read files. Use Spark's functions on the row's own columns.");
        }
        return SUBQUERY.matcher(code).find()
                ? Optional.of(
                        "An expression cannot hold a subquery, which can read other tables and files. Join in 'source.query', or put backticks around a column's name.")
                : Optional.empty();
    }
}
