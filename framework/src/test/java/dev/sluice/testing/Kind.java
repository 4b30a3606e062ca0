package dev.sluice.testing;

import java.util.function.Supplier;

/** The servers on which a test of the engine runs, with the SQL in which they differ. */
public enum Kind {
    POSTGRES(Servers::postgres, "timestamptz", "clock_timestamp()"),
    STANDBY(Servers::postgresStandby, "timestamptz", "clock_timestamp()"),
    MARIADB(Servers::mariadb, "timestamp(6) NULL", "now(6)");

    @SuppressWarnings("ImmutableEnumChecker")
    private final Supplier<Server> server;

    public final String instantType;
    public final String now;

    Kind(Supplier<Server> server, String instantType, String now) {
        this.server = server;
        this.instantType = instantType;
        this.now = now;
    }

    public TestDatabase newDatabase() {
        return server.get().newDatabase();
    }

    /** A FROM clause whose column {@code n} runs from 1 to {@code count}. */
    public String series(long count) {
        return this == MARIADB
                ? "(SELECT CAST(seq AS SIGNED) AS n FROM seq_1_to_" + count + ") s"
                : "generate_series(1::bigint, " + count + ") n";
    }

    public String analyze(String table) {
        return (this == MARIADB ? "ANALYZE TABLE " : "ANALYZE ") + table;
    }
}
