package dev.sluice.plan;

import dev.sluice.delta.DataFile;
import dev.sluice.source.Session;
import dev.sluice.watermark.Fingerprints;
import dev.sluice.watermark.KeyBuckets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The source's side of the search for deleted rows.
 *
 * @param buckets null if the sink cannot sum keys up as the source does; then all keys are fetched
 * @param fingerprint of all keys: while it stays the same, nothing was deleted
 */
public record Deletes(@Nullable KeyBuckets buckets, Map<Long, KeyBuckets.Sums> sums, String fingerprint) {
    static final String NAME = "keys";

    static Deletes survey(Subject subject, Target target, Session session) {
        long estimatedRows = Math.max(subject.table().estimatedRows(), DataFile.liveRows(target.files()));
        Key key = subject.key();
        Fingerprints keys = new Fingerprints(key.sources(), subject.maskKey());
        KeyBuckets buckets = key.columns().stream().allMatch(CopiedColumn::isVerbatim)
                ? KeyBuckets.of(session, subject.rows(), key.sources(), estimatedRows)
                        .orElse(null)
                : null;
        if (buckets == null) {
            return new Deletes(null, Map.of(), keys.of(session, subject.rows()));
        }
        Map<Long, KeyBuckets.Sums> sums = buckets.inSource(session, subject.rows());
        long count = sums.values().stream().mapToLong(KeyBuckets.Sums::keys).sum();
        return new Deletes(
                buckets,
                sums,
                keys.print(
                        count,
                        String.valueOf(sums.values().stream()
                                .mapToLong(KeyBuckets.Sums::checksum)
                                .sum())));
    }
}
