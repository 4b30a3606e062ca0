package dev.sluice.spec;

import java.util.List;

/** What must hold before a run commits. */
public record ChecksSpec(boolean rowCount, List<Rule> rules) {
    public record Rule(String name, Name expect, boolean failsRun) {}
}
