package plaza.engine.internal.session;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.frame.EventQueue;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.EventCodec;

/** Holds a tick's events in the order in which they were sent, and gives them to their sessions when the world is done. */
final class EventRouter {
    /** An event, and who gets it: these sessions, or those in this area. */
    @SuppressWarnings("ArrayRecordComponent") // The bytes are only passed on.
    private record Posting(
            byte[] body,
            List<AppSession> sessions,
            @Nullable Area area) {}

    private record Area(Occupants occupants, double x, double y, double radius) {}

    private final Schema schema;
    private final Counters counters;
    private final ByteWriter scratch = new ByteWriter();
    private final List<Posting> postings = new ArrayList<>();
    private final List<AppSession> inArea = new ArrayList<>();

    EventRouter(Schema schema, Counters counters) {
        this.schema = schema;
        this.counters = counters;
    }

    /** Takes a list that never changes. */
    void post(List<AppSession> sessions, EventType type, Object[] values) {
        postings.add(new Posting(encode(type, values), sessions, null));
    }

    void postToArea(Occupants occupants, double x, double y, double radius, EventType type, Object[] values) {
        postings.add(new Posting(encode(type, values), List.of(), new Area(occupants, x, y, radius)));
    }

    /** Call it once observers are where this tick's frames will see from. */
    void deliver(TickTime now) {
        for (int i = 0; i < postings.size(); i++) {
            Posting posting = postings.get(i);
            Area area = posting.area();
            if (area != null) {
                area.occupants().findWithin(area.x(), area.y(), area.radius(), now.tick, inArea);
            }
            enqueue(
                    new EventQueue.Entry(now.tick, now.scheduledMicros, posting.body()),
                    area != null ? inArea : posting.sessions());
            inArea.clear();
        }
        postings.clear();
    }

    private void enqueue(EventQueue.Entry event, List<AppSession> sessions) {
        for (int i = 0; i < sessions.size(); i++) {
            counters.add(Stat.EVENTS_OVERFLOWED, sessions.get(i).events.add(event) ? 0 : 1);
        }
        counters.add(Stat.EVENTS_QUEUED, sessions.size());
    }

    private byte[] encode(EventType type, Object[] values) {
        counters.add(Stat.VALUES_CLAMPED, EventCodec.writeBody(scratch.clear(), schema, type, Arrays.asList(values)));
        return scratch.toArray();
    }
}
