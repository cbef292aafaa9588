package plaza.engine.internal.wire;

/** The first byte of each message. */
public final class MessageType {
    public static final byte HELLO = 1;
    public static final byte WELCOME = 2;
    public static final byte FRAME = 3;
    public static final byte INPUT = 4;
    public static final byte PONG = 5;
    public static final byte PROBE = 6;
    public static final byte PROBE_REPLY = 7;
    public static final byte CLOSE = 8;

    private MessageType() {}
}
