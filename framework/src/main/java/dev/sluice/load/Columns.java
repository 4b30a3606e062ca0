package dev.sluice.load;

import dev.sluice.plan.Projection;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** Column references that take any name as text, and the working columns that say where a row is stored. */
public final class Columns {
    static final String FILE = Projection.RESERVED + "_file";
    static final String POSITION = Projection.RESERVED + "_position";

    private Columns() {}

    public static Column named(String name) {
        return functions.col(quoted(name));
    }

    /** A column of one side of a join. */
    static Column of(String side, String name) {
        return functions.col(side + "." + quoted(name));
    }

    public static Column[] all(List<String> names) {
        return names.stream().map(Columns::named).toArray(Column[]::new);
    }

    /** Prints a row's key as {@code id=7}. */
    public static Column label(List<String> names) {
        return functions.concat_ws(
                ", ",
                names.stream()
                        .map(name -> functions.concat(
                                functions.lit(name + "="),
                                functions.coalesce(named(name).cast("string"), functions.lit("NULL"))))
                        .toArray(Column[]::new));
    }

    public static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
