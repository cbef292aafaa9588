package plaza.engine.internal.capture;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.internal.wire.WireException;

/** Keeps tokens out of captures. */
final class SecretRedactor {
    private SecretRedactor() {}

    /** The message with its tokens blanked, or null if it can be recorded as it is. */
    static byte @Nullable [] mask(EventKind direction, byte[] bytes, int offset, int length) {
        int type = length == 0 ? 0 : bytes[offset];
        boolean isKnown = direction == EventKind.UP
                ? type == MessageType.INPUT || type == MessageType.PROBE_REPLY || type == MessageType.CLOSE
                : type != MessageType.WELCOME;
        if (isKnown || length == 0) {
            return null;
        }
        ByteReader in = new ByteReader().wrap(bytes, offset + 1, length - 1);
        try {
            if (direction == EventKind.DOWN) {
                Welcome given = Welcome.read(in);
                return new Welcome(
                                given.echo(), given.sessionId(), given.isResumed(), "", given.avatar(), given.format())
                        .toBytes();
            }
            Hello hello = Hello.read(in);
            return type == MessageType.HELLO
                    ? new Hello(hello.clientMicros(), hello.name(), "", "", "").toBytes()
                    : new byte[] {(byte) type};
        } catch (WireException unreadable) {
            // There is no telling where in it a token is.
            return new byte[] {(byte) type};
        }
    }
}
