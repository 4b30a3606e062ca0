package example;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.source.SourceColumn;
import dev.sluice.split.SplitRequest;
import dev.sluice.split.SplitStrategy;
import dev.sluice.split.Splits;
import java.util.ArrayList;
import java.util.List;

/** A split for each listed value of a column, and one for all other rows. */
final class ValuesStrategy implements SplitStrategy {
    @Override
    public Splits split(SplitRequest request) {
        SourceColumn column = request.requireColumns().get(0);
        List<String> conditions = new ArrayList<>();
        StringBuilder splitOfRow = new StringBuilder("CASE");
        // CASE takes the first match, so even values that the database counts as equal cannot overlap.
        JsonNode values = request.spec().options().path("values");
        if (values.isEmpty()) {
            throw request.invalid("The strategy 'values' needs split.values.");
        }
        for (int i = 0; i < values.size(); i++) {
            String literal = request.sql().literal(column, values.get(i).asText());
            splitOfRow.append(" WHEN " + column.sql() + " = " + literal + " THEN " + i);
        }
        splitOfRow.append(" ELSE " + values.size() + " END");
        for (int i = 0; i <= values.size(); i++) {
            conditions.add(splitOfRow + " = " + i);
        }
        return new Splits("values", "the spec lists values of " + column.name(), conditions, List.of(column), false);
    }
}
