package dev.sluice.incremental;

import dev.sluice.incremental.Copy.Transaction;
import dev.sluice.testing.Await;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Writers that insert, update, delete, stall and roll back while runs go on. The seed fixes what each writer does. A
 * stall is measured in runs, so it outlasts a whole run however slow the machine is.
 */
final class Simulation {
    static final int INITIAL_ROWS = 400;
    private static final int WRITERS = 4;

    /** On PostgreSQL, the start of the transaction. */
    private static final String NOW = "CURRENT_TIMESTAMP(6)";

    private final Copy copy;
    private final long seed;
    private final AtomicInteger runsDone = new AtomicInteger();
    private final AtomicInteger steadyCommits = new AtomicInteger();
    private volatile boolean over;

    Simulation(Copy copy, long seed) {
        this.copy = copy;
        this.seed = seed;
    }

    /** Ends with one more run, after the writers have stopped. */
    void play(int runs) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        List<Future<Integer>> writers = IntStream.range(0, WRITERS)
                .mapToObj(number -> threads.submit(new Writer(number)::write))
                .toList();
        try {
            while (runsDone.get() < runs) {
                int commits = steadyCommits.get();
                Await.until(
                        "the steady writer",
                        () -> steadyCommits.get() > commits + 1
                                || writers.get(0).isDone());
                run();
                runsDone.incrementAndGet();
            }
        } finally {
            over = true;
            threads.shutdown();
        }
        for (Future<Integer> writer : writers) {
            writer.get();
        }
        run();
    }

    private void run() {
        copy.db.awaitCatchUp();
        copy.lab.run();
    }

    /** Each has keys of its own, so none waits for another. Writer 0 never stalls, and so keeps the watermark rising. */
    private final class Writer {
        private final int number;
        private final Random random;
        private int keys = INITIAL_ROWS / WRITERS + 1;
        private int transactions;

        Writer(int number) {
            this.number = number;
            this.random = new Random(seed * WRITERS + number);
        }

        int write() throws SQLException, InterruptedException {
            try (Transaction session = copy.begin()) {
                while (!over) {
                    transact(session);
                    Thread.sleep(random.nextInt(60));
                }
            }
            return transactions;
        }

        private void transact(Transaction session) throws SQLException {
            boolean isFirst = transactions++ == 0;
            session.run(insert(keys++ * WRITERS + number, NOW));
            for (int more = random.nextInt(3); more > 0; more--) {
                session.run(change());
            }
            if (number > 0 && (isFirst || random.nextInt(12) == 0)) {
                // Nobody touches this row again, so no later change makes up for its loss.
                session.run(insert(-(transactions * WRITERS + number), NOW));
                int until = runsDone.get() + 2;
                Await.until("a whole run", () -> over || runsDone.get() >= until);
                session.run(change());
            }
            if (!isFirst && random.nextInt(6) == 0) {
                session.rollBack();
            } else {
                session.commit();
                steadyCommits.addAndGet(number == 0 ? 1 : 0);
            }
        }

        private String change() {
            String row = " WHERE id = " + (random.nextInt(keys) * WRITERS + number);
            return switch (random.nextInt(10)) {
                case 0, 1, 2 -> "DELETE FROM t" + row;
                case 3 -> insert(keys++ * WRITERS + number, "NULL");
                default -> "UPDATE t SET v = '" + random.nextInt() + "', ts = " + NOW + row;
            };
        }

        private String insert(int id, String stamp) {
            return "INSERT INTO t VALUES (" + id + ", '" + random.nextInt() + "', " + stamp + ")";
        }
    }
}
