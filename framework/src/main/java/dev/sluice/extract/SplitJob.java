package dev.sluice.extract;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Function2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/**
 * Runs a task as a Spark job. It is a class, and not {@code map} with a lambda, because Spark parses the bytecode of
 * its own largest classes for each lambda of each job.
 */
record SplitJob() implements Function2<TaskContext, Iterator<SplitTask>, SplitTask.Outcome>, Serializable {
    static SplitTask.Outcome run(JavaSparkContext spark, SplitTask task) {
        Object outcomes = spark.sc()
                .runJob(
                        spark.parallelize(List.of(task), 1).rdd(),
                        new SplitJob(),
                        ClassTag.apply(SplitTask.Outcome.class));
        return ((SplitTask.Outcome[]) outcomes)[0];
    }

    @Override
    public SplitTask.Outcome apply(TaskContext context, Iterator<SplitTask> task) {
        return task.next().run();
    }
}
