package plaza.engine.client;

import java.util.ArrayDeque;
import java.util.Deque;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.support.HeapShare;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.EventCodec;
import plaza.engine.internal.wire.Notices;

/**
 * A session's events, from their arrival to their instant. They are taken out of a frame as it comes, so none is lost
 * with a frame that is discarded, and the count goes on through a resume.
 */
final class EventBuffer {
    /** Four times the server's queue. Only a client that sleeps gets here, and then the oldest counts as missed. */
    private static final int MOST_WAITING = 4096;

    private static final int MOST_SPARE = 256;

    /** A spare event keeps its texts. */
    private static final int LARGEST_SPARE_BYTES = 16 << 10;

    private final Schema schema;
    private final ClientListener listener;
    private final ByteReader in = new ByteReader();
    private final Deque<Event> waiting = new ArrayDeque<>();
    private final Deque<Event> spare = new ArrayDeque<>();
    private long received;
    private long waitingBytes;

    EventBuffer(Schema schema, ClientListener listener) {
        this.schema = schema;
        this.listener = listener;
    }

    /** How many events have come or been missed, which is what an ack reports. */
    long received() {
        return received;
    }

    boolean isEmpty() {
        return waiting.isEmpty();
    }

    long firstScheduledNanos() {
        return waiting.element().scheduledNanos();
    }

    void takeFrom(Frame frame) {
        Notices notices = frame.header.notices;
        notices.events(in);
        for (long number = notices.firstEvent; in.remaining() > 0; number++) {
            if (number < received) {
                EventCodec.skip(in);
                continue;
            }
            Event event = spare.isEmpty() ? new Event(schema) : spare.pop();
            int start = in.position();
            event.codec.read(in, frame.header);
            event.heapBytes = (long) Character.BYTES * (in.position() - start);
            event.arrivedNanos = frame.arrivedNanos;
            event.missedBefore = number - received;
            received = number + 1;
            add(event);
        }
    }

    void playFirst(long atNanos) {
        Event event = waiting.remove();
        if (event.missedBefore > 0) {
            listener.onEventsMissed(event.missedBefore);
        }
        listener.onEvent(event, atNanos);
        recycle(event);
    }

    private void add(Event event) {
        HeapShare.require(waitingBytes + event.heapBytes, "the events that wait");
        waitingBytes += event.heapBytes;
        waiting.add(event);
        if (waiting.size() > MOST_WAITING) {
            Event oldest = waiting.remove();
            waiting.element().missedBefore += oldest.missedBefore + 1;
            recycle(oldest);
        }
    }

    private void recycle(Event event) {
        waitingBytes -= event.heapBytes;
        if (spare.size() < MOST_SPARE && event.heapBytes <= LARGEST_SPARE_BYTES) {
            spare.push(event);
        }
    }
}
