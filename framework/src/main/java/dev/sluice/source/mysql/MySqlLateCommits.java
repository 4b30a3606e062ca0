package dev.sluice.source.mysql;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.load.Diff.Verdict;
import dev.sluice.source.Axis;
import dev.sluice.source.Connector;
import dev.sluice.source.LateCommitRule;
import dev.sluice.source.LateCommitRule.Memory;
import dev.sluice.source.LateCommitRule.Situation;
import dev.sluice.source.Selection;
import dev.sluice.source.Session;
import dev.sluice.source.SourceException;
import dev.sluice.source.Stamp;
import dev.sluice.source.TextRow;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.snakeyaml.engine.v2.exceptions.Mark;

/**
 * Lets the floor rise only as far as the least stamp of a row that is written and not yet committed.
 *
 * <p>A statement that waits for a lock has taken its id or its time, but has written nothing that could be seen. So a
 * floor may first have to wait as long as such a statement can.
 */
record MySqlLateCommits(Stamp stamp) implements LateCommitRule {
    private static final int MAX_MARKS = 32;

    /** InnoDB lists its transactions afresh only if nobody has asked for 100 ms. */
    private static final Duration LIST_AGE = Duration.ofMillis(120);

    private static final String CLOCKS = "SELECT UNIX_TIMESTAMP(), @@global.innodb_lock_wait_timeout";

    /** Our own transaction shows whether the list is fresh: it is running this very statement. */
    private static final String WRITERS = """
            SELECT '%1$s', trx_id, trx_mysql_thread_id = CONNECTION_ID() AND trx_query LIKE '%%%1$s%%'
            FROM information_schema.innodb_trx
            WHERE trx_mysql_thread_id = CONNECTION_ID() OR trx_rows_modified > 0 OR trx_lock_structs > 0""";

    @Override
    public String describe() {
        return "uncommitted rows are looked for under READ UNCOMMITTED, and the watermark stays below them";
    }

    @Override
    public Verdict observe(Session session, Situation situation) {
        BigDecimal wanted = situation.wanted();
        BigDecimal floor = situation.floor();
        if (wanted == null || (floor != null && wanted.compareTo(floor) <= 0)) {
            return Verdict.floor(wanted);
        }
        TextRow clocks = session.rows(CLOCKS).get(0);
        long now = clocks.number(0);
        // A time has its lookback for the instant between stamping a row and writing it; an id has none.
        boolean waits = (stamp.axis() == Axis.NUMBER && floor != null) || isAnyBlocked(session);
        List<Mark> marks = new ArrayList<>(
                requireNonNullElse(situation.memory(), Memory.EMPTY).marks());
        marks.add(new Mark(wanted, List.of(String.valueOf(waits ? now + clocks.number(1) + 1 : now))));

        BigDecimal ripe = marks.stream()
                .filter(mark -> Long.parseLong(mark.waitsFor().get(0)) <= now)
                .map(mark -> mark.floor().min(wanted))
                .filter(position -> floor == null || position.compareTo(floor) > 0)
                .max(Comparator.naturalOrder())
                .orElse(null);
        BigDecimal next = ripe == null ? floor : belowPending(session, situation, ripe);
        Map<BigDecimal, Mark> waiting = new TreeMap<>();
        marks.stream()
                .filter(mark -> next == null || mark.floor().compareTo(next) > 0)
                .forEach(mark -> waiting.putIfAbsent(mark.floor(), mark));
        return new Verdict(
                next, new Memory(waiting.values().stream().limit(MAX_MARKS).toList(), null, false), null, null);
    }

    private BigDecimal belowPending(Session session, Situation situation, BigDecimal ceiling) {
        BigDecimal floor = situation.floor();
        // Asking InnoDB takes a moment's wait, which pays only where the whole table would be scanned.
        if (floor == null && haveAllWritersEnded(session)) {
            return ceiling;
        }
        Selection window = situation
                .rows()
                .where(floor == null ? null : stamp.compare(">=", floor))
                .where(stamp.compare("<=", ceiling));
        // An update may leave a coarse stamp as it was. That is worth a hash of whole rows, but not of the whole table.
        PendingRows pending = floor == null
                ? PendingRows.byKeys(session, window, stamp, situation.key())
                : PendingRows.byValues(session, window, stamp, situation.copied());
        return pending.leastStamp()
                .map(least ->
                        floor == null ? least.min(ceiling) : least.min(ceiling).max(floor))
                .orElse(ceiling);
    }

    private static boolean isAnyBlocked(Session session) {
        return session.rows("SHOW GLOBAL STATUS LIKE 'Innodb_row_lock_current_waits'").stream()
                .anyMatch(row -> row.number(1) != 0);
    }

    /** False unless the user has PROCESS, and so sees that the transactions that were writing have ended. */
    private static boolean haveAllWritersEnded(Session session) {
        Optional<Set<String>> before = writers(session);
        if (before.isEmpty() || before.get().isEmpty()) {
            return before.isPresent();
        }
        Uninterruptibles.sleepUninterruptibly(LIST_AGE);
        return writers(session)
                .filter(after -> Collections.disjoint(before.get(), after))
                .isPresent();
    }

    private static Optional<Set<String>> writers(Session session) {
        // Only at this level does a transaction start before it reads.
        MySqlConnector.set(session, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        MySqlConnector.set(session, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        try {
            List<TextRow> rows = session.rows(WRITERS.formatted(UUID.randomUUID()));
            return rows.stream().anyMatch(row -> row.isTrue(2))
                    ? Optional.of(rows.stream()
                            .filter(row -> !row.isTrue(2))
                            .map(row -> row.text(1))
                            .collect(toSet()))
                    : Optional.empty();
        } catch (SourceException e) {
            if (e.failure() != Connector.Failure.DENIED) {
                throw e;
            }
            return Optional.empty();
        } finally {
            MySqlConnector.set(session, "COMMIT");
        }
    }
}
