package plaza.engine.client;

import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.EventCodec;

/** An event that a client has received. The client uses it again, so a listener must not keep it. */
public final class Event {
    final EventCodec codec;
    long arrivedNanos;
    /** About what its texts take. */
    long heapBytes;

    /** How many were missed between the last event and this. */
    long missedBefore;

    Event(Schema schema) {
        codec = new EventCodec(schema);
    }

    /** Which event this is. */
    public EventType type() {
        return codec.type();
    }

    /** Whether this is that event. */
    public boolean is(EventType other) {
        return type().equals(other);
    }

    /** A number. */
    public double get(Field field) {
        return codec.values.get(type().indexOf(field));
    }

    /** A 64-bit integer, or an integer with a range. */
    public long getLong(Field field) {
        return codec.values.getLong(type().indexOf(field));
    }

    /** A text. */
    public String getText(Field field) {
        return codec.values.getText(type().indexOf(field));
    }

    /** The tick on which it happened. */
    public long tick() {
        return codec.tick;
    }

    /** When that tick was meant to run, on the server's clock. */
    public long scheduledNanos() {
        return codec.scheduledMicros * 1000;
    }

    /** When it first came, on the driver's clock. */
    public long arrivedNanos() {
        return arrivedNanos;
    }
}
