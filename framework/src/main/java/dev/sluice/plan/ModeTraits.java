package dev.sluice.plan;

import dev.sluice.spec.SinkSpec;
import dev.sluice.type.Field;
import java.util.List;

/** What planning needs to know of a load mode. */
public interface ModeTraits {
    /** Whether the table's rows stay from run to run, so that a watermark can narrow the read. */
    boolean keepsRows();

    /** Whether a row that is read takes the place of the one with its key. */
    boolean matchesByKey();

    /** The columns that the mode adds to the table. */
    default List<Field> ownColumns(SinkSpec sink) {
        return List.of();
    }
}
