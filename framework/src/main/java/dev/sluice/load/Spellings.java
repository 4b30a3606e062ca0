package dev.sluice.load;

import com.google.common.base.CharMatcher;
import dev.sluice.error.SluiceException;
import dev.sluice.plan.CopiedColumn;
import dev.sluice.plan.Key;
import dev.sluice.plan.Subject;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.Source;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.Sql;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Makes keys match as the source compares them. Spellings that look alike are found in Spark; the source is asked which
 * of them are one key, since only it knows its collation.
 *
 * @param same for each key column, the spellings that stand for another
 */
public record Spellings(Key key, Map<String, Map<String, String>> same) {
    private static final int MAX_QUESTIONS = 5_000;

    static Spellings exact(Key key) {
        return new Spellings(key, Map.of());
    }

    static Spellings find(Subject subject, Arrivals arrivals, Holdings held, Source source) {
        Map<String, Map<String, String>> same = new HashMap<>();
        for (CopiedColumn column : subject.key().loose()) {
            Column spelling = Columns.named(column.name());
            UDF1<@Nullable String, @Nullable String> fold = text -> text == null ? null : fold(text);
            Column[] folded = {
                functions.udf(fold, DataTypes.StringType).apply(spelling).as("fold"), spelling.as("spelling")
            };
            Dataset<Row> arrived = arrivals.rows().select(folded);
            Dataset<Row> all = arrived.union(held.rows().select(folded));
            List<Row> pairs = Diff.broadcastIfSmall(arrived, arrivals)
                    .as("a")
                    .join(all.as("b"), functions.expr("a.fold = b.fold AND a.spelling <> b.spelling"))
                    .select("a.spelling", "b.spelling")
                    .distinct()
                    .takeAsList(MAX_QUESTIONS + 1);
            if (pairs.size() > MAX_QUESTIONS) {
                throw new SluiceException("More than " + MAX_QUESTIONS + " keys are spelt in several ways, as '"
                        + pairs.get(0).getString(0) + "' and '" + pairs.get(0).getString(1) + "' are in '"
                        + column.name() + "'. Run with --full-refresh.");
            }
            Map<String, String> least = new HashMap<>();
            for (Row pair : pairs) {
                if (areOne(subject, column.source(), pair.getString(0), pair.getString(1), source.control())) {
                    unite(least, pair.getString(0), pair.getString(1));
                }
            }
            if (!least.isEmpty()) {
                same.put(column.name(), least);
            }
        }
        return new Spellings(subject.key(), same);
    }

    private static boolean areOne(Subject subject, SourceColumn column, String present, String other, Session session) {
        Sql sql = session.sql();
        Selection row =
                Selection.all(subject.table().from()).where(column.sql() + " = " + sql.literal(column, present));
        String isOther = "CASE WHEN " + column.sql() + " = " + sql.literal(column, other) + " THEN 1 ELSE 0 END";
        return session.firstRows(row.select(isOther), 1).stream().anyMatch(found -> found.number(0) == 1);
    }

    private static void unite(Map<String, String> standsFor, String left, String right) {
        String kept = standsFor.getOrDefault(left, left);
        String replaced = standsFor.getOrDefault(right, right);
        standsFor.replaceAll((spelling, other) -> other.equals(replaced) ? kept : other);
        standsFor.put(replaced, kept);
    }

    /** Coarser than the usual collations: no case, accents, trailing spaces or trailing zeros of a fraction. */
    static String fold(String text) {
        String folded = text.stripTrailing().toUpperCase(Locale.ROOT);
        if (!CharMatcher.ascii().matchesAllOf(folded)) {
            // What is left over has no plain letter, and some collations take all such characters for one.
            folded = Normalizer.normalize(folded, Normalizer.Form.NFKD)
                    .replaceAll("[\\p{M}\\p{Cf}]", "")
                    .toUpperCase(Locale.ROOT)
                    .replaceAll("[^\\x00-\\uFFFF]", "\uFFFD");
        }
        folded = folded.replace("SS", "S");
        return folded.contains(".")
                ? CharMatcher.is('.').trimTrailingFrom(CharMatcher.is('0').trimTrailingFrom(folded))
                : folded;
    }

    /** The key's columns, with one spelling for each value. */
    Column[] key(Function<String, Column> column) {
        return key.names().stream()
                .map(name -> {
                    Map<String, String> standsFor = same.get(name);
                    if (standsFor == null) {
                        return column.apply(name);
                    }
                    UDF1<@Nullable String, @Nullable String> respell = text -> standsFor.getOrDefault(text, text);
                    return functions.udf(respell, DataTypes.StringType).apply(column.apply(name));
                })
                .toArray(Column[]::new);
    }

    /** Whether a row of one side of a join has the key of a row of the other. NULL equals NULL. */
    Column match(String left, String right) {
        Column[] lefts = key(name -> Columns.of(left, name));
        Column[] rights = key(name -> Columns.of(right, name));
        // Plain equality lets Spark use its quickest hash table.
        return IntStream.range(0, lefts.length)
                .mapToObj(i ->
                        key.columns().get(i).mayBeNull() ? lefts[i].eqNullSafe(rights[i]) : lefts[i].equalTo(rights[i]))
                .reduce(Column::and)
                .orElseThrow();
    }
}
