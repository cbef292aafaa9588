package plaza.engine.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** The last message of a session, in either direction. WebSocket carries it as its own close frame. */
public record Close(int code, String reason) {
    public static final int NORMAL = 1000;
    public static final int SHUTTING_DOWN = 1001;
    public static final int PROTOCOL_ERROR = 1002;
    /** Never sent: the close gave no code. */
    public static final int NO_CODE = 1005;

    /** Never sent: the connection ended with no close message. */
    public static final int LOST = 1006;

    public static final int BAD_PAYLOAD = 1007;
    public static final int POLICY = 1008;
    public static final int TOO_LARGE = 1009;
    public static final int OUR_FAULT = 1011;
    public static final int TRY_AGAIN_LATER = 1013;
    public static final int SILENT = 4001;
    public static final int NO_HELLO = 4002;
    public static final int REFUSED = 4003;

    /** What a WebSocket close frame has room for. */
    private static final int MAX_REASON_BYTES = 123;

    public Close {
        CharBuffer text = CharBuffer.wrap(reason);
        UTF_8.newEncoder().encode(text, ByteBuffer.allocate(MAX_REASON_BYTES), true);
        reason = reason.substring(0, text.position());
    }

    public static Close read(ByteReader in) {
        return new Close(in.varint(0xFFFF), in.text());
    }

    public byte[] toBytes() {
        return new ByteWriter().u8(MessageType.CLOSE).varint(code).text(reason).toArray();
    }

    /** Whether the code says that one side could not understand the other. */
    public static boolean isProtocolFault(int code) {
        return code == PROTOCOL_ERROR || code == BAD_PAYLOAD || code == TOO_LARGE;
    }

    /** Whether the client should come back, and so whether the server keeps its session for it. */
    public boolean invitesResume() {
        return switch (code) {
            case SHUTTING_DOWN, LOST, OUR_FAULT, TRY_AGAIN_LATER, SILENT, NO_HELLO -> true;
            default -> false;
        };
    }
}
