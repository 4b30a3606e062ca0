package dev.sluice.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.delta.DataFile;
import dev.sluice.delta.DeltaTable;
import dev.sluice.delta.Layout;
import dev.sluice.delta.Schemas;
import dev.sluice.plan.CopiedColumn;
import dev.sluice.source.Axis;
import dev.sluice.type.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Picks, by their statistics, the table's files that may hold a value of some column that a read has. */
record Pruning(DeltaTable table, Field field, String physicalName) {
    /** Up to here, an integer column is read itself: a few old keys among many new ones then cost a few files. */
    private static final long MAX_KEYS = 500_000;

    /** Other writers cut a time's upper bound to the millisecond. */
    private static final BigDecimal MILLISECOND = new BigDecimal("0.001");

    static List<DataFile> of(Holdings held, Arrivals arrivals, CopiedColumn column) {
        Optional<Layout> layout = held.target()
                .layout()
                .filter(found -> found.schema().indexOf(column.name()) >= 0
                        && Schemas.typeOf(found.schema().get(column.name()).getDataType())
                                .filter(column.field().type()::holds)
                                .isPresent());
        return layout.map(found -> new Pruning(held.target().table(), column.field(), found.physicalName(column.name()))
                        .keep(held.files(), arrivals.files()))
                .orElse(held.files());
    }

    private List<DataFile> keep(List<DataFile> files, List<DataFile> staged) {
        if (field.type().isInteger() && files.size() > 1 && DataFile.liveRows(staged) <= MAX_KEYS) {
            NavigableSet<Long> keys = integers(staged);
            return files.stream()
                    .filter(file -> sharesNulls(file, staged)
                            || bounds(file, physicalName, JsonNode::asLong, max -> max)
                                    .map(range -> !keys.subSet(range.min(), true, range.max(), true)
                                            .isEmpty())
                                    .orElse(true))
                    .toList();
        }
        return switch (field.type().kind()) {
            case BYTE, SHORT, INTEGER, LONG, DECIMAL ->
                overlapping(files, staged, json -> new BigDecimal(json.asText()), max -> max);
            case DATE, TIMESTAMP, TIMESTAMP_NTZ ->
                overlapping(files, staged, json -> Axis.INSTANT.position(json.asText()), MILLISECOND::add);
            case STRING -> overlapping(files, staged, json -> ByteBuffer.wrap(signed(json.asText())), max -> max);
            default -> files;
        };
    }

    private record Range<T extends Comparable<T>>(T min, T max) {
        boolean overlaps(Range<T> other) {
            return min.compareTo(other.max) <= 0 && other.min.compareTo(max) <= 0;
        }
    }

    private <T extends Comparable<T>> List<DataFile> overlapping(
            List<DataFile> files, List<DataFile> staged, Function<JsonNode, T> read, UnaryOperator<T> raise) {
        List<Optional<Range<T>>> ranges = staged.stream()
                .map(file -> bounds(file, field.name(), read, raise))
                .toList();
        if (ranges.stream().anyMatch(Optional::isEmpty)) {
            return files;
        }
        return files.stream()
                .filter(file -> sharesNulls(file, staged)
                        || bounds(file, physicalName, read, raise)
                                .map(range -> ranges.stream()
                                        .flatMap(Optional::stream)
                                        .anyMatch(range::overlaps))
                                .orElse(true))
                .toList();
    }

    private static <T extends Comparable<T>> Optional<Range<T>> bounds(
            DataFile file, String column, Function<JsonNode, T> read, UnaryOperator<T> raise) {
        JsonNode statistics = file.statistics();
        return statistics.path("minValues").hasNonNull(column)
                        && statistics.path("maxValues").hasNonNull(column)
                ? Optional.of(new Range<>(
                        read.apply(statistics.path("minValues").path(column)),
                        raise.apply(read.apply(statistics.path("maxValues").path(column)))))
                : Optional.empty();
    }

    private boolean sharesNulls(DataFile file, List<DataFile> staged) {
        return mayHoldNull(file, physicalName)
                && staged.stream().anyMatch(arrived -> mayHoldNull(arrived, field.name()));
    }

    private static boolean mayHoldNull(DataFile file, String column) {
        return file.statistics().path("nullCount").path(column).asLong(1) > 0;
    }

    /** UTF-8 with each top bit flipped, so that signed bytes order as Delta orders text. */
    private static byte[] signed(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] ^= (byte) 0x80;
        }
        return bytes;
    }

    private NavigableSet<Long> integers(List<DataFile> staged) {
        NavigableSet<Long> keys = new TreeSet<>();
        table.readColumn(
                staged,
                field,
                (column, row) -> keys.add(
                        switch (field.type().kind()) {
                            case BYTE -> (long) column.getByte(row);
                            case SHORT -> (long) column.getShort(row);
                            case INTEGER -> (long) column.getInt(row);
                            default -> column.getLong(row);
                        }));
        return keys;
    }
}
