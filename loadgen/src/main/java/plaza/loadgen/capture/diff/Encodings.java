package plaza.loadgen.capture.diff;

import java.util.HashMap;
import java.util.Map;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.rules.SetDigest;

/** What each client's codes stand for, as a hash. Equal codes are equal values only where this is equal too. */
final class Encodings {
    /** That of a client who has had no welcome. */
    static final long UNKNOWN = 1;

    private final Map<Integer, Long> byClient = new HashMap<>();

    /** The encoding that an event announces, if it is a welcome. It is odd, so multiplying by it loses nothing. */
    static long in(CaptureEvent event) {
        if (!event.is(EventKind.DOWN, MessageType.WELCOME) || event.length() == 1) {
            return UNKNOWN;
        }
        Schema schema = Welcome.read(event.message()).format().catalog().schema();
        long hash = add(add(0, schema.space().x()), schema.space().y());
        for (EntityType type : schema.entityTypes()) {
            hash = add(hash, type.name());
            for (Field field : type.fields()) {
                hash = add(hash, field);
            }
        }
        return hash | 1;
    }

    static boolean differ(long one, long other) {
        return one != other && one != UNKNOWN && other != UNKNOWN;
    }

    static long add(long hash, String text) {
        long sum = SetDigest.mix(hash + text.length());
        for (int i = 0; i < text.length(); i++) {
            sum = SetDigest.mix(sum + text.charAt(i));
        }
        return sum;
    }

    void observe(CaptureEvent event) {
        long encoding = in(event);
        if (encoding != UNKNOWN) {
            byClient.put(event.client(), encoding);
        }
    }

    long of(int client) {
        Long encoding = byClient.get(client);
        return encoding == null ? UNKNOWN : encoding;
    }

    private static long add(long hash, Field field) {
        long sum = add(add(hash, field.name()), field.kind().name());
        sum = SetDigest.mix(sum + Double.doubleToLongBits(field.min()));
        sum = SetDigest.mix(sum + Double.doubleToLongBits(field.step()));
        return SetDigest.mix(sum + 2L * field.bits() + (field.isOwnerOnly() ? 1 : 0));
    }
}
