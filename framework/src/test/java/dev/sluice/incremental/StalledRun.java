package dev.sluice.incremental;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.Sluice;
import dev.sluice.plan.RunOptions;
import dev.sluice.report.Progress;
import dev.sluice.spec.SpecLoader;
import dev.sluice.storage.LocalLogStore;
import io.delta.storage.HadoopFileSystemLogStore;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.Iterator;
import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A run in a JVM of its own, which stops at an event and waits to be killed. The arguments are the spec and the event. */
public final class StalledRun implements Progress {
    static final String STALLED = "stalled";
    private static final String EVENT = "stall.at";

    private StalledRun() {}

    public static void main(String[] args) {
        System.setProperty(EVENT, args[1]);
        System.setProperty("spark.delta.logStore.file.impl", Store.class.getName());
        Sluice.create(new StalledRun())
                .run(new SpecLoader(System.getenv()).load(Paths.get(args[0])), RunOptions.DEFAULT);
        System.exit(1);
    }

    @Override
    public void step(String pipeline, String description) {
        reach(description);
    }

    @Override
    public void reading(String pipeline, long rows, long estimatedRows, int splitsDone, int splits) {
        if (splitsDone > 0) {
            reach("a split is done");
        }
    }

    private static void reach(String event) {
        if (event.matches(System.getProperty(EVENT))) {
            System.out.println(STALLED);
            Uninterruptibles.awaitUninterruptibly(new CountDownLatch(1));
        }
    }

    /** Sluice's own store, with an event before and after each file that it writes. */
    public static final class Store extends HadoopFileSystemLogStore {
        public Store(Configuration hadoop) {
            super(hadoop);
        }

        @Override
        public void write(Path path, Iterator<String> lines, Boolean overwrite, Configuration hadoop)
                throws IOException {
            reach("before " + path.getName());
            new LocalLogStore(hadoop).write(path, lines, overwrite, hadoop);
            reach("after " + path.getName());
        }

        @Override
        public Boolean isPartialWriteVisible(Path path, Configuration hadoop) {
            return true;
        }
    }
}
