package dev.sluice.split;

import static java.util.stream.Collectors.joining;

import dev.sluice.error.SluiceException;
import dev.sluice.source.TextRow;
import dev.sluice.source.UserSql;
import dev.sluice.spec.Name;
import java.util.List;

/** The spec's own conditions, once the source has shown that each row meets exactly one. */
final class PredicatesStrategy implements SplitStrategy {
    @Override
    public Splits split(SplitRequest request) {
        List<Name> written = request.spec().predicates();
        List<String> conditions = written.stream().map(UserSql::clean).toList();
        String met = conditions.stream()
                .map(condition -> "CASE WHEN (" + condition + ") THEN 1 ELSE 0 END")
                .collect(joining(" + "));
        String counts =
                "SUM(CASE WHEN " + met + " = 0 THEN 1 ELSE 0 END), SUM(CASE WHEN " + met + " > 1 THEN 1 ELSE 0 END)";
        TextRow faults = request.session().rows(request.rows().select(counts)).get(0);
        if (faults.number(0) > 0) {
            throw new SluiceException(written.get(0).at() + ": The predicates leave a gap: " + faults.number(0)
                    + " rows meet none of them. Add one for the rest, and mind NULLs.");
        }
        if (faults.number(1) > 0) {
            throw new SluiceException(written.get(0).at() + ": The predicates overlap: " + faults.number(1)
                    + " rows meet more than one. Make them exclude each other.");
        }
        return new Splits("predicates", "the spec's own, checked for gaps and overlaps", conditions, List.of(), false);
    }
}
