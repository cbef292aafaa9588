package plaza.engine.internal.wire;

/**
 * The answer to a ping. It waits for the next tick and rides on that tick's frame, which saves a write, so it says
 * how long the server held it. Only the transport knows that, and fills it in at a fixed place as it writes.
 */
public final class Echo {
    /** In the second byte of a WELCOME, FRAME or PONG: an echo follows. */
    public static final int FLAG = 1;

    private static final int HELD_AT = 2;

    /** The client's clock as it sent the ping. */
    public long clientMicros;
    /** The server's clock as it read the ping. */
    public long receivedMicros;
    /** From then until the server wrote this. */
    public long heldMicros;

    /** Fills in how long the echo in this message was held. */
    public static void stamp(byte[] message, long heldMicros) {
        LittleEndian.putInt(message, HELD_AT, (int) Math.max(0, Math.min(heldMicros, Integer.MAX_VALUE)));
    }

    public void write(ByteWriter out) {
        out.u32((int) heldMicros).varint(clientMicros).varint(receivedMicros);
    }

    public Echo read(ByteReader in) {
        heldMicros = Integer.toUnsignedLong(in.u32());
        clientMicros = in.varint();
        receivedMicros = in.varint();
        return this;
    }

    /** A PONG, for a tick that has no frame to carry the echo. */
    public byte[] toPong() {
        ByteWriter out = new ByteWriter().u8(MessageType.PONG).u8(FLAG);
        write(out);
        return out.toArray();
    }

    public Echo readPong(ByteReader in) {
        in.u8();
        return read(in);
    }
}
