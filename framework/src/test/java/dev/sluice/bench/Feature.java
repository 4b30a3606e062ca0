package dev.sluice.bench;

import java.util.List;

/** A line of a spec, or a command, to time on the orders: with no sink yet, a current one, or one that is behind. */
record Feature(String name, Sink sink, String spec, String command) {
    enum Sink {
        NONE,
        CURRENT,
        /** A scattered 1% of the rows were updated, and one in 10,000 deleted. */
        BEHIND,
        /** Current, and loaded from a standby, whose primary has since written to another table. */
        OF_STANDBY
    }

    private static final String WATERMARK = "watermark: {column: updated_at}\n";
    private static final String MONTH = "transform: {add: {month: \"trunc(order_date, 'month')\"}}\n";
    private static final String PARTITIONS = WATERMARK + MONTH + "sink: {partitionBy: month}";
    private static final String HISTORY = WATERMARK + "sink: {mode: scd2}";
    private static final String DELETES = WATERMARK + "sink: {onDelete: delete}";
    private static final String FEED = WATERMARK + "sink: {properties: {delta.enableChangeDataFeed: 'true'}}";

    static final List<Feature> ALL = List.of(
            load("load", WATERMARK),
            load("load-mask", WATERMARK + "transform: {mask: {ship_city: hash, note: redact}}"),
            load("load-add", WATERMARK + MONTH),
            load("load-checks", WATERMARK + "checks: {rowCount: true, rules: [{name: positive, expect: amount >= 0}]}"),
            load("load-partitionBy", PARTITIONS),
            load("load-scd2", HISTORY),
            load("load-onDelete", DELETES),
            load("load-feed", FEED),
            load("load-declared-key", WATERMARK + "sink: {primaryKey: reference}"),
            load("load-reader-spark", WATERMARK + "source: {reader: spark}"),
            new Feature("plan", Sink.NONE, WATERMARK, "plan orders.yaml"),
            new Feature("discover", Sink.NONE, WATERMARK, "discover bench --out lake"),
            new Feature("validate-500", Sink.NONE, WATERMARK, "validate many"),
            new Feature("status", Sink.CURRENT, WATERMARK, "status orders.yaml"),
            new Feature("show", Sink.CURRENT, WATERMARK, "show orders.yaml"),
            new Feature("verify", Sink.CURRENT, WATERMARK, "verify orders.yaml"),
            new Feature("maintain", Sink.CURRENT, WATERMARK, "maintain orders.yaml"),
            run("unchanged", Sink.CURRENT, WATERMARK),
            run("unchanged-onDelete", Sink.CURRENT, DELETES),
            run("merge", Sink.BEHIND, WATERMARK),
            run("merge-partitionBy", Sink.BEHIND, PARTITIONS),
            run("merge-scd2", Sink.BEHIND, HISTORY),
            run("merge-onDelete", Sink.BEHIND, DELETES),
            run("merge-feed", Sink.BEHIND, FEED),
            run("unchanged-standby", Sink.OF_STANDBY, WATERMARK));

    private static Feature load(String name, String spec) {
        return run(name, Sink.NONE, spec);
    }

    private static Feature run(String name, Sink sink, String spec) {
        return new Feature(name, sink, spec, "run orders.yaml");
    }
}
