package plaza.engine.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.LittleEndian;

/** The first 64 bits of HMAC-SHA-256, for one thread. */
final class KeyedHash {
    private final Mac mac;

    KeyedHash(byte[] key) {
        try {
            mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JVM has HmacSHA256.", e);
        }
    }

    /** What a MOVE carries to show that its sender has both the connection's key and the challenge. */
    static long proof(long key, long challenge) {
        return new KeyedHash(bytesOf(key)).of(bytesOf(challenge));
    }

    long of(String text) {
        return of(text.getBytes(UTF_8));
    }

    private long of(byte[] bytes) {
        return LittleEndian.getLong(mac.doFinal(bytes), 0);
    }

    private static byte[] bytesOf(long value) {
        return new ByteWriter().u64(value).toArray();
    }
}
