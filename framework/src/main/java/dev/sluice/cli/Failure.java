package dev.sluice.cli;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.base.Throwables;
import dev.sluice.error.InvalidSpecException;
import dev.sluice.error.SluiceException;
import dev.sluice.report.RunReport;
import java.time.Instant;
import java.util.List;

/** Why a command could not do its work for a pipeline. Its JSON form stands in for the report. */
record Failure(
        String name,
        String status,
        String error,
        @JsonIgnore int exitCode) {
    static final int FAILED = 1;
    static final int INVALID = 2;

    static Failure of(String name, Throwable cause, boolean verbose) {
        boolean isBug = !(cause instanceof SluiceException);
        String error = isBug || (verbose && cause.getCause() != null)
                ? Throwables.getStackTraceAsString(cause).strip()
                : String.valueOf(cause.getMessage());
        return new Failure(
                name,
                "failed",
                isBug ? "Sluice met an error that it does not expect. Please report it.\n" + error : error,
                cause instanceof InvalidSpecException ? INVALID : FAILED);
    }

    RunReport asRun() {
        return new RunReport(
                name,
                RunReport.Status.FAILED,
                null,
                0,
                RunReport.Rows.NONE,
                List.of(),
                List.of(),
                Instant.now().toString(),
                null,
                null,
                null,
                null,
                error);
    }
}
