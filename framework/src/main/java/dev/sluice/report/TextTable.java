package dev.sluice.report;

import static java.util.stream.Collectors.joining;

import dev.sluice.error.Secrets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lines up cells in columns. A column of figures is set to the right. */
final class TextTable {
    private static final Pattern FIGURE = Pattern.compile("-|NULL|-?[\\d,.]+( s)?");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final List<List<String>> rows = new ArrayList<>();

    TextTable(String... headings) {
        add(headings);
    }

    void add(String... cells) {
        rows.add(Stream.of(cells).map(TextTable::visible).toList());
    }

    /** A value from a database must not break a line, or steer the terminal. */
    private static String visible(String cell) {
        return CONTROL.matcher(Secrets.scrub(cell))
                .replaceAll(control -> Matcher.quoteReplacement(
                        switch (control.group()) {
                            case "\n" -> "\\n";
                            case "\t" -> "\\t";
                            default ->
                                "\\x"
                                        + HexFormat.of().toHexDigits((byte)
                                                control.group().charAt(0));
                        }));
    }

    @Override
    public String toString() {
        List<StringBuilder> lines =
                rows.stream().map(row -> new StringBuilder()).toList();
        for (int column = 0; column < rows.get(0).size(); column++) {
            int index = column;
            List<String> cells = rows.stream().map(row -> row.get(index)).toList();
            int width = cells.stream().mapToInt(TextTable::width).max().orElse(0);
            boolean right = cells.stream().skip(1).allMatch(FIGURE.asMatchPredicate());
            for (int row = 0; row < cells.size(); row++) {
                String gap = " ".repeat(width - width(cells.get(row)));
                lines.get(row)
                        .append(right ? gap + cells.get(row) : cells.get(row) + gap)
                        .append("  ");
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).collect(joining("\n"));
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
