package dev.sluice.source.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.load.Diff.Verdict;
import dev.sluice.source.LateCommitRule;
import dev.sluice.source.LateCommitRule.Memory;
import dev.sluice.source.LateCommitRule.Situation;
import dev.sluice.source.Session;
import dev.sluice.source.Sql;
import dev.sluice.source.Stamp;
import dev.sluice.source.Table;
import dev.sluice.source.TextRow;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;

/**
 * Two rules, both open to a role that may only SELECT.
 *
 * <p>On a primary, a floor becomes safe when every transaction that was open as it was read has ended.
 *
 * <p>Where that cannot vouch for a row, the next run also looks at the rows whose {@code xmin} is no older than the
 * oldest transaction that this run may not see. That scans the table, so it is kept for when it is needed.
 *
 * @param seesWriters whether the transactions that stamp rows run on this server, and stamp in order
 */
record PostgresLateCommits(Table table, boolean seesWriters, boolean hasXmin) implements LateCommitRule {
    private static final Duration PATIENCE = Duration.ofMillis(200);
    private static final Duration POLL = Duration.ofMillis(20);
    private static final int MAX_MARKS = 32;
    private static final long XID_SPACE = 1L << 32;
    private static final String PREPARED = "prepared";

    /** Transactions without an id count too: they may have read the clock already. Workers have no user. */
    private static final String OPEN = """
            SELECT l.virtualxid FROM pg_locks l WHERE l.locktype = 'virtualxid' AND l.granted AND l.mode = 'ExclusiveLock'
            AND l.pid <> pg_backend_pid() AND NOT EXISTS (SELECT FROM pg_stat_activity a WHERE a.pid = l.pid
              AND (a.datname IS DISTINCT FROM current_database() OR a.usesysid IS NULL OR a.application_name = 'sluice'))""";

    private static final String WRITERS = PostgresCatalog.FAMILY + """
            SELECT virtualtransaction FROM pg_locks WHERE relation IN (SELECT oid FROM family) AND mode = 'RowExclusiveLock'
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""";

    /**
     * A subscriber and a foreign table have the stamps of another server, a materialized view those of an earlier time,
     * and a sequence with a cache hands ids out of order.
     */
    private static final String STAMPED_OUT_OF_SIGHT = PostgresCatalog.FAMILY + """
            SELECT EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid IN (SELECT oid FROM family))
            OR EXISTS (SELECT FROM pg_class JOIN family USING (oid) WHERE relkind IN ('f', 'm'))
            OR EXISTS (SELECT FROM pg_sequence s JOIN pg_attribute a ON a.attrelid IN (SELECT oid FROM family) AND a.attname IN (%s)
              WHERE s.seqcache > 1 AND (
                EXISTS (SELECT FROM pg_depend WHERE objid = s.seqrelid AND refobjid = a.attrelid AND refobjsubid = a.attnum)
                OR EXISTS (SELECT FROM pg_attrdef f JOIN pg_depend ON objid = f.oid
                  WHERE f.adrelid = a.attrelid AND f.adnum = a.attnum AND refobjid = s.seqrelid)))""";

    static Optional<LateCommitRule> of(Session session, Table table, Stamp stamp) {
        Sql sql = session.sql();
        String columns =
                stamp.columns().stream().map(column -> sql.text(column.name())).collect(joining(", "));
        boolean blind = session.rows("SELECT pg_is_in_recovery()").get(0).isTrue(0)
                || (table.kind() != Table.Kind.QUERY
                        && session.rows(STAMPED_OUT_OF_SIGHT.formatted(sql.text(table.from()), columns))
                                .get(0)
                                .isTrue(0));
        boolean hasXmin = PostgresCatalog.hasSystemColumns(session, table);
        return blind && !hasXmin ? Optional.empty() : Optional.of(new PostgresLateCommits(table, !blind, hasXmin));
    }

    @Override
    public String describe() {
        return seesWriters
                ? "open transactions are tracked in pg_locks, and the watermark waits for them"
                : "rows are tracked by their transaction id (xmin), which scans the table when the server has had writes";
    }

    @Override
    public Verdict observe(Session session, Situation situation) {
        Memory before = requireNonNullElse(situation.memory(), Memory.EMPTY);
        Set<String> lingering = seesWriters ? lingering(session) : Set.of();
        List<Mark> waiting = new ArrayList<>();
        BigDecimal safe = null;
        if (seesWriters) {
            List<Mark> marks = new ArrayList<>(before.marks());
            if (situation.wanted() != null) {
                marks.add(new Mark(situation.wanted(), List.copyOf(lingering)));
            }
            for (Mark mark : marks) {
                // Preparing a transaction changes its name, so any prepared one may be one that a mark waits for.
                if (lingering.contains(PREPARED) || mark.waitsFor().stream().anyMatch(lingering::contains)) {
                    waiting.add(mark);
                } else {
                    safe = mark.floor();
                    waiting.clear();
                }
            }
        }
        boolean neverVouchedFor =
                safe == null && (before.horizon() == null || before.rescan() || situation.floor() == null);
        boolean rescan = hasXmin
                && (!seesWriters || (!lingering.isEmpty() && (neverVouchedFor || writesTable(session, lingering))));
        BigDecimal nextFloor = safe != null
                ? safe
                : rescan && (neverVouchedFor || !seesWriters) ? situation.wanted() : situation.floor();

        TextRow snapshot = session.rows(
                        "SELECT txid_snapshot_xmin(s), txid_snapshot_xmax(s) FROM txid_current_snapshot() s")
                .get(0);
        Long horizon = before.horizon();
        boolean looksBack = hasXmin && horizon != null && (before.rescan() || !seesWriters);
        return new Verdict(
                nextFloor,
                new Memory(waiting.stream().limit(MAX_MARKS).toList(), snapshot.number(0), rescan),
                looksBack ? writtenSince(requireNonNull(horizon), snapshot.number(1)) : null,
                rescan ? writtenSince(snapshot.number(0), snapshot.number(1)) : null);
    }

    /** The transactions that are open now, less those that end within a moment. */
    private static Set<String> lingering(Session session) {
        Set<String> lingering = open(session);
        for (long waited = 0; !lingering.isEmpty() && waited < PATIENCE.toMillis(); waited += POLL.toMillis()) {
            Uninterruptibles.sleepUninterruptibly(POLL);
            Set<String> open = open(session);
            lingering.retainAll(open);
            if (open.contains(PREPARED)) {
                lingering.add(PREPARED);
            }
        }
        return lingering;
    }

    private static Set<String> open(Session session) {
        Set<String> open = new TreeSet<>();
        session.forEach(OPEN, row -> open.add(row.getString(1)));
        if (session.number("SELECT count(*) FROM pg_prepared_xacts WHERE database = current_database()") > 0) {
            open.add(PREPARED);
        }
        return open;
    }

    /** A lingering writer's rows are caught whatever their stamps, even if an application chose them. */
    private boolean writesTable(Session session, Set<String> lingering) {
        return lingering.contains(PREPARED)
                || session.rows(WRITERS.formatted(session.sql().text(table.from()))).stream()
                        .anyMatch(row -> lingering.contains(row.text(0)));
    }

    /** @param next the id after the last transaction that has ended */
    private static @Nullable String writtenSince(long horizon, long next) {
        if (horizon == next) {
            return null;
        }
        // Ids that have wrapped, or that belong to another server, cannot be compared.
        return horizon > next || next - horizon > XID_SPACE / 4
                ? "TRUE"
                : "age(xmin) BETWEEN 0 AND age('" + horizon % XID_SPACE + "'::xid)";
    }
}
