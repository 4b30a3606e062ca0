package dev.sluice.extract;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The hex HMAC-SHA-256 of a value. Not for use by several threads. */
final class HashMask implements UnaryOperator<byte[]> {
    private static final String ALGORITHM = "HmacSHA256";

    private final Mac mac;

    HashMask(String key) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java has " + ALGORITHM, e);
        }
    }

    @Override
    public byte[] apply(byte[] value) {
        return HexFormat.of().formatHex(mac.doFinal(value)).getBytes(US_ASCII);
    }
}
