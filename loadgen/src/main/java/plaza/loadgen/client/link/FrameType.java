package plaza.loadgen.client.link;

import plaza.engine.internal.wire.MessageType;

/**
 * The first byte of what passes between a WebSocket and a client whose protocol is not plaza's. A frame's payload follows
 * it. Pings and closes pass this way too, so an impaired link delays them like the rest.
 */
public final class FrameType {
    public static final byte TEXT = 1;
    public static final byte BINARY = 2;

    /** A whole {@link Close}, which starts with this byte. */
    public static final byte CLOSE = MessageType.CLOSE;

    public static final byte PING = 9;
    public static final byte PONG = 10;

    /** Comes before the socket opens, with the server's {@code Sec-WebSocket-Extensions} if it sent any. */
    public static final byte EXTENSIONS = 11;

    /** Comes in place of the opening, with the reason why the server will not have this client. */
    public static final byte REFUSAL = 12;

    /** Added to {@link #TEXT} or {@link #BINARY} for a payload that is still compressed, as it is on a narrow link. */
    public static final byte COMPRESSED = 0x40;

    private FrameType() {}

    public static boolean isData(int type) {
        int plain = type & ~COMPRESSED;
        return plain == TEXT || plain == BINARY;
    }
}
