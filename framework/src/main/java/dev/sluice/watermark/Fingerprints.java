package dev.sluice.watermark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceColumn;
import dev.sluice.source.TextRow;
import dev.sluice.type.DeltaType;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether some rows are as they were, by their count and the sum of their hashes.
 *
 * @param salt the mask key, if any: without it, a fingerprint of one row would let its clear values be guessed
 */
public record Fingerprints(List<SourceColumn> columns, String salt) {
    public static final String NO_ROWS = "0";

    public String of(Session session, Selection rows) {
        Optional<String> hash = session.sql().rowHash(columns);
        if (hash.isEmpty()) {
            return byFetching(session, rows);
        }
        TextRow sums =
                session.rows(rows.select("COUNT(*), SUM(" + hash.get() + ")")).get(0);
        return print(sums.number(0), sums.text(1));
    }

    public static long rowsOf(String fingerprint) {
        return Long.parseLong(fingerprint.split(":")[0]);
    }

    public String print(long rows, String sum) {
        return rows == 0
                ? NO_ROWS
                : rows + ":"
                        + Hashing.sha256()
                                .hashString(salt + sum, UTF_8)
                                .toString()
                                .substring(0, 20);
    }

    private String byFetching(Session session, Selection rows) {
        long[] countAndSum = new long[2];
        session.forEach(rows.select(columns.stream().map(SourceColumn::text).collect(joining(", "))), row -> {
            Hasher hasher = Hashing.murmur3_128().newHasher();
            for (int i = 0; i < columns.size(); i++) {
                byte[] value = columns.get(i).type().delta().equals(DeltaType.BINARY)
                        ? row.getBytes(i + 1)
                        : Optional.ofNullable(row.getString(i + 1))
                                .map(text -> text.getBytes(UTF_8))
                                .orElse(null);
                hasher.putInt(value == null ? -1 : value.length).putBytes(requireNonNullElse(value, new byte[0]));
            }
            countAndSum[0]++;
            countAndSum[1] += hasher.hash().asLong();
        });
        return print(countAndSum[0], String.valueOf(countAndSum[1]));
    }

    /** The salt is a secret. */
    @Override
    public String toString() {
        return "Fingerprints";
    }
}
