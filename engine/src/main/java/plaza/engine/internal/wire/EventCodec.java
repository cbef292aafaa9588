package plaza.engine.internal.wire;

import java.util.List;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Schema;

/** Writes events, and holds the one that it read last. */
public final class EventCodec {
    /** The most that goes before an event's body: its age in ticks and in microseconds, and the body's length. */
    public static final int MAX_HEAD_BYTES = 8 + 8 + 3;

    public final ValueList values = new ValueList();
    public long tick;
    /** When that tick was meant to run, on the server's clock. */
    public long scheduledMicros;

    private final List<EventType> types;
    private int typeIndex;

    public EventCodec(Schema schema) {
        types = schema.events();
    }

    /** The most that any of a schema's events takes in a frame, or 0 if it has none. */
    public static int maxBytes(Schema schema) {
        return schema.events().stream()
                .mapToInt(type -> MAX_HEAD_BYTES + 1 + ValueList.maxBytes(type.fields()))
                .max()
                .orElse(0);
    }

    /** Writes the part that is the same for every session, and says how many values had to be clamped or cut. */
    public static int writeBody(ByteWriter out, Schema schema, EventType type, List<?> values) {
        int typeIndex = schema.events().indexOf(type);
        if (typeIndex < 0) {
            throw new IllegalArgumentException(
                    "Event " + type.name() + " is not in the schema. Add it with withEvents in declare().");
        }
        return ValueList.write(out.u8(typeIndex), type.name(), type.fields(), values);
    }

    /** Writes an event into a frame with this header. */
    public static void write(ByteWriter out, FrameHeader frame, long tick, long scheduledMicros, byte[] body) {
        out.varint(frame.tick - tick);
        if (frame.tick != tick) {
            out.varint(frame.scheduledMicros - scheduledMicros);
        }
        out.blob(body);
    }

    /** Steps over an event that has been read before. */
    public static void skip(ByteReader in) {
        if (in.varint() != 0) {
            in.varint();
        }
        in.skip(in.varint(Integer.MAX_VALUE));
    }

    /** Reads the next event of a frame with this header. */
    public void read(ByteReader in, FrameHeader frame) {
        tick = frame.tick - in.varint();
        scheduledMicros = frame.scheduledMicros - (tick == frame.tick ? 0 : in.varint());
        int end = in.varint(in.remaining()) + in.position();
        typeIndex = in.u8();
        if (typeIndex >= types.size()) {
            throw new WireException("event type " + typeIndex + " is not in the catalog");
        }
        values.read(in, type().name(), type().fields());
        if (in.position() != end) {
            throw new WireException("an event is not as long as it says");
        }
    }

    public EventType type() {
        return types.get(typeIndex);
    }
}
