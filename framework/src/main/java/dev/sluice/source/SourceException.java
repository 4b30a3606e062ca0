package dev.sluice.source;

import dev.sluice.error.SluiceException;
import dev.sluice.source.Connector.Failure;
import java.sql.SQLException;

/** The database refused, or went away. */
public final class SourceException extends SluiceException {
    private static final long serialVersionUID = 1;

    private final Failure failure;

    public SourceException(Failure failure, String message) {
        super(message);
        this.failure = failure;
    }

    public static SourceException of(Endpoint endpoint, SQLException cause) {
        Failure failure = endpoint.dialect().connector().classify(cause);
        String said = String.valueOf(cause.getMessage())
                .replaceAll("\\s*\\n\\s*Position: \\d+", "")
                .replaceAll("\\s*\\n\\s*", " ");
        return new SourceException(
                failure,
                switch (failure) {
                    case LOGIN ->
                        "Cannot log in to " + endpoint + " (" + said + "). Check the connection's user and password.";
                    case UNREACHABLE ->
                        "Cannot reach " + endpoint + " (" + said
                                + "). Check the connection's url, and that the server is up.";
                    case DENIED ->
                        endpoint + " denied access (" + said
                                + "). Grant the connection's user SELECT on what the spec reads.";
                    case TIMEOUT ->
                        "A statement on " + endpoint + " was stopped (" + said
                                + "). If it ran out of time, raise the connection's queryTimeout or split.numPartitions.";
                    case ENCODING ->
                        endpoint + " cannot convert a text between its encoding and UTF-8 (" + said
                                + "). Mend the value in the source, or leave its column out with source.exclude.";
                    case PASSING -> endpoint + " broke off (" + said + "). Run again when the server is steady.";
                    case OTHER -> endpoint + " answered: " + said;
                });
    }

    public Failure failure() {
        return failure;
    }

    public boolean isPassing() {
        return failure == Failure.PASSING;
    }
}
