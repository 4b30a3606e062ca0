package dev.sluice.source.sqlserver;

import dev.sluice.source.LateCommitRule;
import dev.sluice.source.Session;
import java.math.BigDecimal;

/** The server knows the least row version that an open transaction holds; all below it are committed. */
record ActiveRowVersions() implements LateCommitRule {
    @Override
    public String describe() {
        return "the watermark stays at or below MIN_ACTIVE_ROWVERSION()";
    }

    @Override
    public Verdict observe(Session session, Situation situation) {
        BigDecimal wanted = situation.wanted();
        return Verdict.floor(
                wanted == null
                        ? null
                        : wanted.min(
                                BigDecimal.valueOf(session.number("SELECT CONVERT(bigint, MIN_ACTIVE_ROWVERSION())"))));
    }
}
