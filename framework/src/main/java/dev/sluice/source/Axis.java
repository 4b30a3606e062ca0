package dev.sluice.source;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.error.InvalidSpecException;
import dev.sluice.spec.Name;
import dev.sluice.type.BadValueException;
import dev.sluice.type.TimeText;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** How a type's values are ordered. Where they can be measured, a position is a number, days, or seconds since 1970. */
public enum Axis {
    /** Not fit for bounds: unordered, or its order and its comparison with a literal disagree. */
    NONE,
    /** Ordered by the database alone. */
    ORDERED,
    NUMBER,
    DATE,
    LOCAL_TIME,
    INSTANT;

    private static final BigDecimal DAY = BigDecimal.valueOf(TimeText.SECONDS_A_DAY);

    public boolean isMeasurable() {
        return this != NONE && this != ORDERED;
    }

    /** Throws {@link BadValueException} for text that has no place on this axis. */
    public BigDecimal position(String text) {
        if (this == NUMBER) {
            try {
                return new BigDecimal(text.strip());
            } catch (NumberFormatException e) {
                throw new BadValueException(text, "is not a number");
            }
        }
        // A part-zero date lies just before the first day that it could stand for.
        TimeText time = TimeText.parse(
                text.replaceFirst("^(\\d{4})-00-\\d\\d", "$1-01-00").replaceFirst("^(\\d{4}-\\d\\d)-00.*", "$1-01"));
        BigDecimal seconds = requireNonNullElse(time, TimeText.LEAST).exactSeconds();
        return this == DATE ? seconds.divide(DAY, 0, RoundingMode.FLOOR) : seconds;
    }

    /** The position of a value in a spec. */
    public BigDecimal position(Name written) {
        try {
            return position(written.text());
        } catch (BadValueException e) {
            throw new InvalidSpecException(written.at(), e.getMessage() + ", as its column is.");
        }
    }

    /** A time is printed in UTC, without an offset, and kept within years 1 to 9999. */
    public String print(BigDecimal position) {
        if (this == NUMBER) {
            return position.stripTrailingZeros().toPlainString();
        }
        BigDecimal seconds = this == DATE ? position.multiply(DAY) : position;
        String time = TimeText.print(seconds.max(TimeText.LEAST.exactSeconds()).min(TimeText.GREATEST.exactSeconds()));
        return this == DATE ? time.substring(0, time.indexOf(' ')) : time;
    }

    /** A span of time in this axis's unit, rounded up. */
    public BigDecimal span(BigDecimal seconds) {
        return this == DATE ? seconds.divide(DAY, 0, RoundingMode.CEILING) : seconds;
    }
}
