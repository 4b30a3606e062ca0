package dev.sluice.report;

/** Hears how a run is going. Called from several threads. */
public interface Progress {
    Progress SILENT = new Progress() {};

    /** The run has entered a new step, named in a few words. */
    default void step(String pipeline, String description) {}

    /** Called a few times a second while the source is read, and whenever a split ends. */
    default void reading(String pipeline, long rows, long estimatedRows, int splitsDone, int splits) {}
}
