package plaza.engine.client;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.PreviousFrame;
import plaza.engine.rules.FullCause;

/** A frame that a client has received. The client uses it again, so a listener must not keep it. */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class Frame {
    final FrameHeader header = new FrameHeader();
    byte[] bytes = {};
    int length;
    int bodyOffset;
    long arrivedNanos;
    int enters;
    int leaves;
    int updates;
    int unknownUpdates;

    Frame() {}

    /** The frame's place among its session's frames, from 0. */
    public long sequence() {
        return header.sequence;
    }

    /** How many times the server has started this session's view from nothing. */
    public long epoch() {
        return header.epoch;
    }

    /** The tick whose state the frame gives. */
    public long tick() {
        return header.tick;
    }

    /** When that tick was meant to run, on the server's clock. */
    public long scheduledNanos() {
        return header.scheduledMicros * 1000;
    }

    /** When the frame came, on the driver's clock. */
    public long arrivedNanos() {
        return arrivedNanos;
    }

    /**
     * The message as it came, to read only.
     *
     * @hidden
     */
    public ByteBuffer bytes() {
        return ByteBuffer.wrap(bytes, 0, length).asReadOnlyBuffer();
    }

    /** The size of the message. */
    public int sizeBytes() {
        return length;
    }

    /** Why the frame starts the view from nothing, or null if it is a difference. */
    public @Nullable FullCause fullCause() {
        return header.fullCause;
    }

    /** Whether the frame only says that the session is parked. */
    public boolean isParked() {
        return header.isParked;
    }

    /** The session gets a frame every {@code 1 << rateClass} ticks. */
    public int rateClass() {
        return header.rateClass;
    }

    /** The session's count of stalls if the frame reports the end of one, and otherwise 0. On UDP several may. */
    public long stallNumber() {
        return header.stallNumber;
    }

    /** The length of that stall. */
    public long stallNanos() {
        return header.stallMicros * 1000;
    }

    /** How many entities in view have yet to enter. */
    public int entersOwed() {
        return header.entersOwed;
    }

    /** Whether updates or leaves were left out for want of room. */
    public boolean owesRecords() {
        return header.owesRecords;
    }

    /** Whether updates of distant entities wait for a later frame, because the session has distance tiers. */
    public boolean defersFarUpdates() {
        return header.withholdsFar;
    }

    /** Whether the frame has a digest of values as well as of keys. */
    public boolean checksValues() {
        return header.hasValueDigest;
    }

    /** The id of the last command that the server had applied, or 0. */
    public long lastCommand() {
        return header.lastCommand;
    }

    /** How many enter records it had. Known once it is applied, as are the next three. */
    public int enters() {
        return enters;
    }

    /** How many leave records it had. */
    public int leaves() {
        return leaves;
    }

    /** How many of its updates were applied. */
    public int updates() {
        return updates;
    }

    /** How many of its updates were dropped, as being for an entity that the mirror lacks. */
    public int unknownUpdates() {
        return unknownUpdates;
    }

    void fill(byte[] message, int offset, int size, ByteReader in, PreviousFrame previous, long nowNanos) {
        int needed = size + LittleEndian.SLACK_BYTES;
        // The first frame of a view is many times the usual size, and thousands of clients must not keep room for it.
        if (bytes.length < needed || bytes.length > 2 * needed + 1024) {
            bytes = new byte[needed + Math.min(needed / 4, 512)];
        }
        System.arraycopy(message, offset, bytes, 0, size);
        length = size;
        previous.set(header.read(in.wrap(bytes, 1, size - 1), previous));
        bodyOffset = in.position();
        arrivedNanos = nowNanos;
    }
}
