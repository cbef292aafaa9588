package plaza.engine.internal.capture;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.MessageType;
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
                in.u8();
                new Echo().read(in);
                requireVersion(in);
                in.varint();
                return withEmptyTexts(1, in, offset);
            }
            if (type != MessageType.HELLO) {
                return new byte[] {(byte) type};
            }
            requireVersion(in);
            in.varint();
            in.blob();
            return withEmptyTexts(3, in, offset);
        } catch (WireException unreadable) {
            // There is no telling where in it a token is.
            return new byte[] {(byte) type};
        }
    }

    private static void requireVersion(ByteReader in) {
        if (in.varint() != Hello.VERSION) {
            throw new WireException("the version is unknown");
        }
    }

    /** The whole message, with the next texts emptied. What follows them is kept as it is, known or not. */
    private static byte[] withEmptyTexts(int count, ByteReader in, int offset) {
        ByteWriter out = new ByteWriter().raw(in.array(), offset, in.position() - offset);
        for (int i = 0; i < count; i++) {
            in.blob();
            out.text("");
        }
        return out.raw(in.array(), in.position(), in.remaining()).toArray();
    }
}
