package dev.sluice.testing;

import static java.util.stream.Collectors.joining;

import dev.sluice.type.DeltaType;
import dev.sluice.type.TimeText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Values of each Delta type, of all magnitudes, and often at an edge. */
public record RandomValues(Random random) {
    private static final int[] CODE_POINTS = {
        ' ', '"', '\'', ',', '\\', '0', 'A', 'a', 'z', '{', 0x7f, 0xe9, 0x540d, 0xd7ff, 0xe000, 0xfffd, 0xffff, 0x1f600,
        0x10ffff
    };
    private static final double[] SPECIAL = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 0.1
    };
    private static final long FIRST_MICROS = TimeText.LEAST.seconds() * 1_000_000;
    private static final long END_MICROS = (TimeText.GREATEST.seconds() + 1) * 1_000_000;

    /** As Spark's Java API takes it. Only an array's elements may be null. */
    public Object of(DeltaType type) {
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case BYTE -> (byte) integer(8);
            case SHORT -> (short) integer(16);
            case INTEGER -> (int) integer(32);
            case LONG -> integer(64);
            case FLOAT -> rarely() ? (float) special() : Float.intBitsToFloat(random.nextInt());
            case DOUBLE -> rarely() ? special() : floating();
            case DECIMAL -> decimal(type);
            case STRING -> text();
            case BINARY -> bytes(random.nextInt(6));
            case DATE -> LocalDate.ofInstant(instant(), ZoneOffset.UTC);
            case TIMESTAMP -> instant();
            case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(instant(), ZoneOffset.UTC);
            case ARRAY ->
                Stream.generate(() -> rarely() ? null : of(type.scalar()))
                        .limit(random.nextInt(5))
                        .toList();
        };
    }

    public byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private boolean rarely() {
        return random.nextInt(8) == 0;
    }

    private double special() {
        return SPECIAL[random.nextInt(SPECIAL.length)];
    }

    private double floating() {
        return random.nextBoolean()
                ? Double.longBitsToDouble(random.nextLong())
                : random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20));
    }

    private long integer(int bits) {
        long any = rarely()
                ? (random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE)
                : random.nextLong() >> random.nextInt(bits);
        return any >> (Long.SIZE - bits);
    }

    private BigDecimal decimal(DeltaType type) {
        int length = random.nextInt(type.precision()) + 1;
        int zeros = random.nextBoolean() ? 0 : random.nextInt(length);
        String digits = rarely()
                ? "9".repeat(type.precision())
                : random.ints(length - zeros, 0, 10).mapToObj(String::valueOf).collect(joining()) + "0".repeat(zeros);
        return new BigDecimal(new BigInteger((random.nextBoolean() ? "-" : "") + digits), type.scale());
    }

    /** Some share a prefix that is about as long as one of the lengths at which statistics are cut. */
    private String text() {
        int[] lengths = {0, 0, 0, 0, 0, 0, 30, 46, 126, 510, 1022};
        StringBuilder text = new StringBuilder(
                Character.toString(rarely() ? codePoint() : 'm').repeat(lengths[random.nextInt(lengths.length)]));
        IntStream.range(0, random.nextInt(6)).forEach(i -> text.appendCodePoint(codePoint()));
        return text.toString();
    }

    private int codePoint() {
        return CODE_POINTS[random.nextInt(CODE_POINTS.length)];
    }

    private Instant instant() {
        long micros = rarely()
                ? (random.nextBoolean() ? FIRST_MICROS : END_MICROS - 1)
                : random.nextLong(FIRST_MICROS, END_MICROS) >> (random.nextBoolean() ? 0 : random.nextInt(60));
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
