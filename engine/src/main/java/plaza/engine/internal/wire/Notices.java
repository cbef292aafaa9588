package plaza.engine.internal.wire;

/** What a frame says to its session alone, in a run that comes before the records. A reusable holder. */
public final class Notices {
    /** The most that they take besides the status, for which {@link FrameHeader#MAX_BYTES} has room, and the events. */
    public static final int EVENTS_OVERHEAD_BYTES = 8;

    private static final int STATUS = 1;
    private static final int EVENTS = 2;
    private static final byte[] NO_BYTES = {};

    /** Whether the next two are given. */
    public boolean hasStatus;

    public long avatar;
    /** The id of the last reliable command that was applied, or 0. */
    public long lastReliableCommand;

    /** How many of the session's events came before the first one here. */
    public long firstEvent;

    private byte[] eventBytes = NO_BYTES;
    private int eventsOffset;
    private int eventsLength;

    public boolean hasEvents() {
        return eventsLength > 0;
    }

    /** Takes events that {@link EventCodec} has written, which must stay as they are until {@link #write}. */
    public void setEvents(long first, ByteWriter events) {
        firstEvent = first;
        eventBytes = events.array();
        eventsOffset = 0;
        eventsLength = events.length();
    }

    public void clearEvents() {
        eventsLength = 0;
    }

    /** Points a reader at the events. */
    public ByteReader events(ByteReader in) {
        return in.wrap(eventBytes, eventsOffset, eventsLength);
    }

    void write(ByteWriter out) {
        if (!hasStatus && !hasEvents()) {
            return;
        }
        int start = out.length();
        out.u8(0).u8(0).u8(0).u8((hasStatus ? STATUS : 0) | (hasEvents() ? EVENTS : 0));
        if (hasStatus) {
            out.varint(avatar + 1).varint(lastReliableCommand);
        }
        if (hasEvents()) {
            out.varint(firstEvent).raw(eventBytes, eventsOffset, eventsLength);
        }
        Runs.writeHeader(out.array(), start, Runs.NOTICES, out.length() - start - Runs.HEADER_BYTES);
    }

    /** Reads the run if it is next, and keeps a hold on the reader's array for the events. */
    void read(ByteReader in) {
        hasStatus = false;
        eventsLength = 0;
        if (!areNext(in)) {
            return;
        }
        int length = (in.u8() | in.u8() << 8 | in.u8() << 16) >>> 2;
        int end = in.position() + length;
        int flags = in.u8();
        hasStatus = (flags & STATUS) != 0;
        if (hasStatus) {
            avatar = in.varint() - 1;
            lastReliableCommand = in.varint();
        }
        firstEvent = (flags & EVENTS) != 0 ? in.varint() : 0;
        int rest = end - in.position();
        if (rest < 0) {
            throw new WireException("a frame's notices are longer than their run");
        }
        eventBytes = in.array();
        eventsOffset = in.skip(rest);
        eventsLength = (flags & EVENTS) != 0 ? rest : 0;
    }

    private static boolean areNext(ByteReader in) {
        return in.remaining() > Runs.HEADER_BYTES
                && Runs.kind(in.array(), in.position()) == Runs.NOTICES
                && (in.array()[in.position() + Runs.HEADER_BYTES] & CompactFormat.RUN_MARK) == 0;
    }
}
