package dev.sluice.report;

/** What compacting and vacuuming did to a sink. */
public record MaintainReport(String name, long filesBefore, long filesAfter, long millis) {}
