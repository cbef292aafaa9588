package plaza.engine.internal.capture;

import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.PreviousFrame;

/** The event that was read last. It is used again for the next one. */
public final class CaptureEvent {
    private static final EventKind[] KINDS = EventKind.values();

    private final ByteReader payload = new ByteReader();
    private EventKind kind = EventKind.CLIENT;
    private int client;
    private long nanos;
    private byte[] bytes = {};
    private int offset;
    private int length;
    private PreviousFrame previousFrame = new PreviousFrame();

    /** Writes all of an event but its payload, which must follow. */
    public static ByteWriter writeHead(ByteWriter out, EventKind kind, int client, long nanos, int length) {
        return out.u8(kind.ordinal()).varint(client).varint(Math.max(0, nanos)).varint(length);
    }

    /** Reads the next event from a reader that wraps {@code source}. */
    public void read(ByteReader in, byte[] source) {
        kind = KINDS[in.varint(KINDS.length - 1)];
        client = in.varint(Integer.MAX_VALUE);
        nanos = in.varint();
        length = in.varint(Integer.MAX_VALUE);
        offset = in.skip(length);
        bytes = source;
    }

    public EventKind kind() {
        return kind;
    }

    /** The client's number in the run. */
    public int client() {
        return client;
    }

    /** The time since the start of the run. */
    public long nanos() {
        return nanos;
    }

    /** The payload is {@link #length} of these, from {@link #offset}. */
    public byte[] bytes() {
        return bytes;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    /** A reader at the start of the payload. */
    public ByteReader payload() {
        return payload.wrap(bytes, offset, length);
    }

    /** A reader just after the message's type. */
    public ByteReader message() {
        return payload.wrap(bytes, offset + 1, length - 1);
    }

    /** Reads the header of the frame that this event holds, and gives a reader at its records. */
    public ByteReader readFrame(FrameHeader header) {
        header.read(message(), previousFrame);
        return payload;
    }

    void follow(PreviousFrame previous) {
        previousFrame = previous;
    }

    /** Whether it is a message of this type in this direction. */
    public boolean is(EventKind direction, byte messageType) {
        return kind == direction && length > 0 && bytes[offset] == messageType;
    }
}
