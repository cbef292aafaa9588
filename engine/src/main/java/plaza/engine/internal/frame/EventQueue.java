package plaza.engine.internal.frame;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.EventCodec;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.WireException;

/** The events that a session has been given and its client has not acknowledged. It outlasts a connection. */
public final class EventQueue {
    /** An event as every recipient shares it. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody changes or compares the bytes, and a copy for each would cost.
    public record Entry(long tick, long scheduledMicros, byte[] body) {}

    /** The whole minute in which a session may resume, at 17 events a second. Beyond it the oldest is given up. */
    public static final int CAPACITY = 1024;

    private @Nullable Entry[] ring = {};
    /** Events are numbered from 0. These are the oldest that is kept, and the next to come. */
    private long first;

    private long end;
    /** The first that this connection has not been sent. */
    private long unsent;

    /** Says whether there was room without giving up another. */
    public boolean add(Entry event) {
        boolean hasRoom = end - first < CAPACITY;
        if (!hasRoom) {
            dropBefore(first + 1);
        } else if (end - first == ring.length) {
            grow();
        }
        ring[placeOf(end++)] = event;
        return hasRoom;
    }

    /** Takes in how many events the client has had or missed. */
    public void acknowledge(long count) {
        if (count > end) {
            throw new WireException(Close.PROTOCOL_ERROR, "an ack names an event that has not been sent");
        }
        dropBefore(count);
    }

    /** Starts again from the oldest, for a new connection. */
    public void rewind() {
        unsent = first;
    }

    /** How many events the next frame should carry. On UDP that is every one, until it is acknowledged. */
    int dueCount() {
        return (int) (end - unsent);
    }

    /** Puts as many of those as fit into a header, and at least one. Says how many. */
    int write(FrameHeader header, boolean isReliable, int limitBytes, ByteWriter scratch) {
        scratch.clear();
        long next = unsent;
        for (; next < end; next++) {
            Entry event = requireNonNull(ring[placeOf(next)]);
            if (next > unsent && scratch.length() + EventCodec.MAX_HEAD_BYTES + event.body().length > limitBytes) {
                break;
            }
            EventCodec.write(scratch, header, event.tick(), event.scheduledMicros(), event.body());
        }
        header.notices.setEvents(unsent, scratch);
        int count = (int) (next - unsent);
        unsent = isReliable ? next : unsent;
        return count;
    }

    private void dropBefore(long number) {
        for (; first < number; first++) {
            ring[placeOf(first)] = null;
        }
        unsent = Math.max(unsent, first);
    }

    private void grow() {
        @Nullable Entry[] larger = new Entry[Math.max(4, 2 * ring.length)];
        for (long number = first; number < end; number++) {
            larger[(int) number & (larger.length - 1)] = ring[placeOf(number)];
        }
        ring = larger;
    }

    private int placeOf(long number) {
        return (int) number & (ring.length - 1);
    }
}
