package dev.sluice.spec;

import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;

/** The hours of the day in which splits of a whole-table read may start. */
public record Window(LocalTime from, LocalTime to, ZoneId zone) {
    /** The system property that holds the machine's zone, where the JVM's default has been changed. */
    public static final String MACHINE_ZONE = "sluice.zone";

    public boolean contains(Instant instant) {
        LocalTime time = instant.atZone(zone).toLocalTime();
        boolean started = !time.isBefore(from);
        boolean notEnded = time.isBefore(to);
        return from.isBefore(to) ? started && notEnded : started || notEnded;
    }

    @Override
    public String toString() {
        return from + "-" + to + " " + zone;
    }
}
