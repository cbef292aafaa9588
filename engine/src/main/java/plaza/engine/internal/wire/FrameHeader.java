package plaza.engine.internal.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.rules.FullCause;
import plaza.engine.rules.Keys;

/** All of a frame but its records, as a reusable holder. */
public final class FrameHeader {
    /** The size of a header with every part but events present, and every number at its longest. */
    public static final int MAX_BYTES = 128;

    private static final int FULL = 2;
    private static final int PARKED = 4;
    private static final int VALUES = 8;
    private static final int STALL = 16;
    private static final int OWES = 32;
    private static final int RATE_SHIFT = 6;

    /** A flag in the byte of the index's width. */
    private static final int WITHHOLDS = 32;

    private static final List<FullCause> CAUSES =
            List.of(FullCause.JOIN, FullCause.DRIFT, FullCause.STALE, FullCause.RESUME);

    public boolean hasEcho;
    public final Echo echo = new Echo();

    public long sequence;
    public long epoch;
    public long tick;
    /** When the tick was meant to run, on the server's clock. */
    public long scheduledMicros;
    /** Why the view starts from nothing, or null in a frame that is a difference. */
    public @Nullable FullCause fullCause;
    /** The frame that this one is a difference from. In a full or a parked frame, its own sequence. */
    public long baselineSequence;

    public boolean isParked;
    /** The session gets a frame every {@code 1 << rateClass} ticks. */
    public int rateClass;

    public long keyDigest;
    public boolean hasValueDigest;
    public long valueDigest;

    /** The session's count of stalls, if this frame reports the end of one, and otherwise 0. */
    public long stallNumber;

    public long stallMicros;
    public int entersOwed;
    /** Whether updates or leaves were left out for want of room. */
    public boolean owesRecords;

    /** Whether updates were left out because their distance tier is not due. */
    public boolean withholdsFar;

    public long lastCommand;
    public int indexBits;
    public final Notices notices = new Notices();

    public boolean isFull() {
        return fullCause != null;
    }

    public void write(ByteWriter out) {
        out.u8(MessageType.FRAME)
                .u8((hasEcho ? Echo.FLAG : 0)
                        | (isFull() ? FULL : 0)
                        | (isParked ? PARKED : 0)
                        | (hasValueDigest ? VALUES : 0)
                        | (stallNumber > 0 ? STALL : 0)
                        | (owesRecords ? OWES : 0)
                        | rateClass << RATE_SHIFT);
        if (hasEcho) {
            echo.write(out);
        }
        out.varint(sequence).varint(epoch).varint(tick).varint(scheduledMicros);
        out.varint(fullCause != null ? CAUSES.indexOf(fullCause) : sequence - baselineSequence);
        out.u64(keyDigest);
        if (hasValueDigest) {
            out.u64(valueDigest);
        }
        if (stallNumber > 0) {
            out.varint(stallNumber).varint(stallMicros);
        }
        out.varint(entersOwed).varint(lastCommand).u8(indexBits | (withholdsFar ? WITHHOLDS : 0));
        notices.write(out);
    }

    /** Reads from after the message's type up to the first run of records. */
    public FrameHeader read(ByteReader in) {
        int flags = in.u8();
        hasEcho = (flags & Echo.FLAG) != 0;
        isParked = (flags & PARKED) != 0;
        hasValueDigest = (flags & VALUES) != 0;
        owesRecords = (flags & OWES) != 0;
        rateClass = flags >>> RATE_SHIFT;
        if (hasEcho) {
            echo.read(in);
        }
        sequence = in.varint();
        epoch = in.varint();
        tick = in.varint();
        scheduledMicros = in.varint();
        fullCause = (flags & FULL) != 0 ? CAUSES.get(in.varint(CAUSES.size() - 1)) : null;
        baselineSequence = isFull() ? sequence : sequence - in.varint();
        keyDigest = in.u64();
        valueDigest = hasValueDigest ? in.u64() : 0;
        stallNumber = (flags & STALL) != 0 ? in.varint() : 0;
        stallMicros = (flags & STALL) != 0 ? in.varint() : 0;
        entersOwed = in.varint(Integer.MAX_VALUE);
        lastCommand = in.varint();
        int width = in.u8();
        withholdsFar = (width & WITHHOLDS) != 0;
        indexBits = width & ~WITHHOLDS;
        if (indexBits == 0 || indexBits > Keys.MAX_INDEX_BITS) {
            throw new WireException("a frame's indexes cannot have " + indexBits + " bits");
        }
        notices.read(in);
        return this;
    }
}
