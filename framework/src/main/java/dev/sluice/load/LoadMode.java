package dev.sluice.load;

import dev.sluice.plan.ModeTraits;
import dev.sluice.spec.SinkSpec;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** A way for arrived rows to change the table. Plugins are bound by the name that {@code sink.mode} gives. */
public interface LoadMode extends ModeTraits {
    /** Works the change out; writes nothing. */
    Change change(Delivery delivery);

    /** Which of the table's rows stand for a row that the source has. */
    default Column live(SinkSpec sink) {
        return functions.lit(true);
    }
}
