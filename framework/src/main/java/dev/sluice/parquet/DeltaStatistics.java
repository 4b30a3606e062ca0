package dev.sluice.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.type.DeltaType;
import dev.sluice.type.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.api.Binary;

/** Turns a file's Parquet statistics into those of the Delta log. A bound that could mislead a reader is left out. */
final class DeltaStatistics {
    /** As many leading columns as Delta's own writer describes. */
    private static final int LEADING_COLUMNS = 32;

    private static final int TEXT_BOUND_LENGTH = 48;
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
    private static final DateTimeFormatter MILLIS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

    private DeltaStatistics() {}

    static String of(List<Field> fields, Set<String> alsoDescribed, List<BlockMetaData> rowGroups) {
        ObjectNode root = JSON.objectNode()
                .put(
                        "numRecords",
                        rowGroups.stream().mapToLong(BlockMetaData::getRowCount).sum());
        ObjectNode mins = root.putObject("minValues");
        ObjectNode maxes = root.putObject("maxValues");
        ObjectNode nulls = root.putObject("nullCount");
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.type().element() != null || (i >= LEADING_COLUMNS && !alsoDescribed.contains(field.name()))) {
                continue;
            }
            Statistics<?> all =
                    Statistics.createStats(rowGroups.get(0).getColumns().get(i).getPrimitiveType());
            for (BlockMetaData rowGroup : rowGroups) {
                all.mergeStatistics(rowGroup.getColumns().get(i).getStatistics());
            }
            nulls.put(field.name(), all.getNumNulls());
            if (all.hasNonNullValue()) {
                Optional<JsonNode> min = bound(field.type(), all.genericGetMin(), false);
                Optional<JsonNode> max = bound(field.type(), all.genericGetMax(), true);
                if (min.isPresent() && max.isPresent()) {
                    mins.set(field.name(), min.get());
                    maxes.set(field.name(), max.get());
                }
            }
        }
        return root.put("tightBounds", true).toString();
    }

    private static Optional<JsonNode> bound(DeltaType type, Object value, boolean upper) {
        return switch (type.kind()) {
            case BYTE, SHORT, INTEGER, LONG -> Optional.of(JSON.numberNode(((Number) value).longValue()));
            case FLOAT, DOUBLE ->
                Optional.of(((Number) value).doubleValue())
                        .filter(Double::isFinite)
                        .map(JSON::numberNode);
            case DECIMAL ->
                Optional.of(JSON.numberNode(new BigDecimal(
                        value instanceof Binary bytes
                                ? new BigInteger(bytes.getBytes())
                                : BigInteger.valueOf(((Number) value).longValue()),
                        type.scale())));
            case DATE ->
                Optional.of(LocalDate.ofEpochDay((Integer) value))
                        .filter(date -> hasFourDigits(date.getYear()))
                        .map(date -> JSON.textNode(date.toString()));
            case TIMESTAMP, TIMESTAMP_NTZ ->
                time((Long) value, upper)
                        .map(time -> JSON.textNode(type.kind() == DeltaType.Kind.TIMESTAMP ? time + "Z" : time));
            case STRING -> text((Binary) value, upper).map(JSON::textNode);
            case BOOLEAN, BINARY, ARRAY -> Optional.empty();
        };
    }

    /** The log keeps milliseconds, so a bound is rounded outwards. */
    private static Optional<String> time(long micros, boolean upper) {
        long millis = Math.floorDiv(micros, 1000) + (upper && micros % 1000 != 0 ? 1 : 0);
        return Optional.of(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC))
                .filter(time -> hasFourDigits(time.getYear()))
                .map(MILLIS::format);
    }

    /** A long text is cut; the greatest code point after the cut keeps an upper bound above it. */
    private static Optional<String> text(Binary value, boolean upper) {
        int longestPrefix = 4 * (TEXT_BOUND_LENGTH + 2);
        int[] points = value.slice(0, Math.min(value.length(), longestPrefix))
                .toStringUsingUTF8()
                .codePoints()
                .limit(TEXT_BOUND_LENGTH + 1)
                .toArray();
        int length = Math.min(points.length, TEXT_BOUND_LENGTH);
        if (Arrays.stream(points).anyMatch(point -> point == 0xFFFD || point == Character.MAX_CODE_POINT)) {
            // Bytes that are not UTF-8 would not survive as JSON, and nothing is above the greatest code point.
            return Optional.empty();
        }
        String prefix = new String(points, 0, length);
        return Optional.of(
                upper && length < points.length ? prefix + Character.toString(Character.MAX_CODE_POINT) : prefix);
    }

    private static boolean hasFourDigits(int year) {
        return year >= 1 && year <= 9999;
    }
}
