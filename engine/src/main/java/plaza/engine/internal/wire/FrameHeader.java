package plaza.engine.internal.wire;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.rules.FullCause;
import plaza.engine.rules.Keys;

/**
 * All of a frame but its records, as a reusable holder. It has a long form, which stands alone, and a short one that says
 * only how an ordinary frame differs from the one before it.
 */
public final class FrameHeader {
    /** The size of a header with every part but events present, and every number at its longest. */
    public static final int MAX_BYTES = 128;

    private static final int FULL = 2;
    private static final int PARKED = 4;
    private static final int VALUES = 8;
    private static final int STALL = 16;
    private static final int OWES = 32;
    private static final int RATE_SHIFT = 6;

    /** No frame is both, so together they mark the short form, in which the next two take the place of others. */
    private static final int SHORT = FULL | PARKED;

    private static final int NEW_KEYS = 8;
    private static final int NEW_COMMAND = 16;

    /** Among the short form's flags, and in the long form's byte of the index's width. */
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

    /** Writes the long form. */
    public void write(ByteWriter out) {
        writeStart(
                out,
                (isFull() ? FULL : 0)
                        | (isParked ? PARKED : 0)
                        | (hasValueDigest ? VALUES : 0)
                        | (stallNumber > 0 ? STALL : 0)
                        | (owesRecords ? OWES : 0));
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

    /** Writes the short form if it can say everything, for a client that is sure to have read the previous frame. */
    public void writeAfter(PreviousFrame previous, ByteWriter out) {
        if (!isOrdinary() || !follows(previous)) {
            write(out);
            return;
        }
        boolean hasNewKeys = keyDigest != previous.keyDigest;
        boolean hasNewCommand = lastCommand != previous.lastCommand;
        writeStart(
                out,
                SHORT
                        | (hasNewKeys ? NEW_KEYS : 0)
                        | (hasNewCommand ? NEW_COMMAND : 0)
                        | (withholdsFar ? WITHHOLDS : 0));
        out.varint(tick - previous.tick).varint(scheduledMicros - previous.scheduledMicros);
        if (hasNewKeys) {
            out.u64(keyDigest);
        }
        if (hasNewCommand) {
            out.varint(lastCommand);
        }
        notices.write(out);
    }

    /** Reads either form, from after the message's type up to the first run of records. */
    public FrameHeader read(ByteReader in, PreviousFrame previous) {
        int flags = in.u8();
        hasEcho = (flags & Echo.FLAG) != 0;
        rateClass = flags >>> RATE_SHIFT;
        if (hasEcho) {
            echo.read(in);
        }
        if ((flags & SHORT) == SHORT) {
            readShort(flags, in, previous);
        } else {
            readLong(flags, in);
        }
        notices.read(in);
        return this;
    }

    private boolean isOrdinary() {
        return !isFull() && !isParked && !hasValueDigest && stallNumber == 0 && entersOwed == 0 && !owesRecords;
    }

    private boolean follows(PreviousFrame previous) {
        return sequence == previous.sequence + 1
                && baselineSequence == previous.sequence
                && epoch == previous.epoch
                && indexBits == previous.indexBits
                && scheduledMicros >= previous.scheduledMicros;
    }

    private void writeStart(ByteWriter out, int flags) {
        out.u8(MessageType.FRAME).u8(flags | (hasEcho ? Echo.FLAG : 0) | rateClass << RATE_SHIFT);
        if (hasEcho) {
            echo.write(out);
        }
    }

    private void readLong(int flags, ByteReader in) {
        isParked = (flags & PARKED) != 0;
        hasValueDigest = (flags & VALUES) != 0;
        owesRecords = (flags & OWES) != 0;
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
    }

    private void readShort(int flags, ByteReader in, PreviousFrame previous) {
        if (!previous.exists()) {
            throw new WireException("a connection's first frame has a short header");
        }
        sequence = previous.sequence + 1;
        baselineSequence = previous.sequence;
        epoch = previous.epoch;
        indexBits = previous.indexBits;
        tick = plusStep(previous.tick, in);
        scheduledMicros = plusStep(previous.scheduledMicros, in);
        keyDigest = (flags & NEW_KEYS) != 0 ? in.u64() : previous.keyDigest;
        lastCommand = (flags & NEW_COMMAND) != 0 ? in.varint() : previous.lastCommand;
        withholdsFar = (flags & WITHHOLDS) != 0;

        fullCause = null;
        isParked = false;
        hasValueDigest = false;
        valueDigest = 0;
        stallNumber = 0;
        stallMicros = 0;
        entersOwed = 0;
        owesRecords = false;
    }

    private static long plusStep(long value, ByteReader in) {
        long sum = value + in.varint();
        if (sum > ByteReader.MAX_VARINT) {
            throw new WireException("a frame's tick or stamp is too large");
        }
        return sum;
    }
}
