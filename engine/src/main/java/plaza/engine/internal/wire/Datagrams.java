package plaza.engine.internal.wire;

/**
 * How messages travel on UDP. Every datagram is a kind, a connection id and a payload. The id is a cookie that the
 * server gives in answer to a knock, so having it proves that the client receives at its address.
 */
public final class Datagrams {
    /** Fits the smallest path that IPv6 allows, with room for tunnels. */
    public static final int MAX_BYTES = 1200;

    /** Asks for an id. It is as long as the answer, so a forged source address gains nothing. */
    public static final byte KNOCK = (byte) 0xB1;

    public static final byte COOKIE = (byte) 0xB2;
    public static final byte WHOLE = (byte) 0xB3;
    public static final byte PART = (byte) 0xB4;

    /** Answers a connection's datagram that came from a new address. It has no payload, and the challenge for an id. */
    public static final byte CHALLENGE = (byte) 0xB5;

    /** Answers a challenge, with the proof that moves the connection to the address that this comes from. */
    public static final byte MOVE = (byte) 0xB6;

    public static final int HEADER_BYTES = 1 + Long.BYTES;
    /** A MOVE, a COOKIE with a key, and the KNOCK that asks for one. */
    public static final int KEYED_BYTES = HEADER_BYTES + Long.BYTES;
    /** A part also has its message's number, its own index and the count of parts, 16 bits each. */
    public static final int PART_HEADER_BYTES = HEADER_BYTES + 6;

    public static final int PART_PAYLOAD_BYTES = MAX_BYTES - PART_HEADER_BYTES;

    private final byte[] scratch = new byte[MAX_BYTES];

    /** A datagram with no payload. */
    public static byte[] bare(byte kind, long id) {
        return new ByteWriter().u8(kind).u64(id).toArray();
    }

    /** A datagram of {@link #KEYED_BYTES}. */
    public static byte[] keyed(byte kind, long id, long payload) {
        return new ByteWriter().u8(kind).u64(id).u64(payload).toArray();
    }

    /** The payload of a datagram of {@link #KEYED_BYTES}. */
    public static long payload(byte[] datagram, int offset) {
        return LittleEndian.getLong(datagram, offset + HEADER_BYTES);
    }

    public static long id(byte[] datagram, int offset) {
        return LittleEndian.getLong(datagram, offset + 1);
    }

    /** Sends a message as one datagram, or as parts that carry its number. Says whether it used the number. */
    public boolean split(long id, int number, byte[] message, int offset, int length, ByteSink out) {
        LittleEndian.putLong(scratch, 1, id);
        if (length <= MAX_BYTES - HEADER_BYTES) {
            scratch[0] = WHOLE;
            System.arraycopy(message, offset, scratch, HEADER_BYTES, length);
            out.accept(scratch, 0, HEADER_BYTES + length);
            return false;
        }
        int count = (length + PART_PAYLOAD_BYTES - 1) / PART_PAYLOAD_BYTES;
        scratch[0] = PART;
        for (int index = 0; index < count; index++) {
            int size = Math.min(PART_PAYLOAD_BYTES, length - index * PART_PAYLOAD_BYTES);
            LittleEndian.putLong(scratch, HEADER_BYTES, (number & 0xFFFFL) | (long) index << 16 | (long) count << 32);
            System.arraycopy(message, offset + index * PART_PAYLOAD_BYTES, scratch, PART_HEADER_BYTES, size);
            out.accept(scratch, 0, PART_HEADER_BYTES + size);
        }
        return true;
    }
}
