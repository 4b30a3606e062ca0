package dev.sluice.split;

/** A way to cut a read. Plugins are bound by the name that {@code split.strategy} gives. */
public interface SplitStrategy {
    Splits split(SplitRequest request);
}
