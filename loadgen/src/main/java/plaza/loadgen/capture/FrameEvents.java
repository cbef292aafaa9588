package plaza.loadgen.capture;

import java.util.LinkedHashMap;
import java.util.Map;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.EventCodec;
import plaza.engine.internal.wire.FrameHeader;

/** Steps through the world's events in a recorded frame, repeats included. */
public final class FrameEvents {
    private final FrameHeader header;
    private final EventCodec codec;
    private final ByteReader in;
    private long number;

    public FrameEvents(FrameHeader header, Schema schema) {
        this.header = header;
        codec = new EventCodec(schema);
        in = header.notices.events(new ByteReader());
        number = header.notices.firstEvent - 1;
    }

    /** Moves to the next event, if there is one. */
    public boolean next() {
        if (in.remaining() == 0) {
            return false;
        }
        codec.read(in, header);
        number++;
        return true;
    }

    /** Steps through all that are left. */
    public int countRest() {
        int count = 0;
        while (next()) {
            count++;
        }
        return count;
    }

    /** Its place among its session's events, from 0. */
    public long number() {
        return number;
    }

    public long tick() {
        return codec.tick;
    }

    /** Its type and its values. */
    public Map<String, Object> describe() {
        Map<String, Object> parts = new LinkedHashMap<>();
        parts.put("type", codec.type().name());
        ValueText.putAll(codec.type().fields(), codec.values, ValueText::nameOf, parts);
        return parts;
    }
}
