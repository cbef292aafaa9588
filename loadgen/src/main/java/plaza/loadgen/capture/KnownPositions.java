package plaza.loadgen.capture;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.FrameHeader;

/** The type and the position of each entity in one connection's view, without which a compact update tells neither. */
public final class KnownPositions {
    record Entry(int type, long position) {}

    private final Map<Integer, Entry> byIndex = new HashMap<>();
    private long newestSequence = -1;

    /** Turns to a frame, unless a later one has overtaken it. Its updates are then no news, and cannot be completed. */
    boolean advanceTo(FrameHeader header) {
        if (header.sequence <= newestSequence) {
            return false;
        }
        newestSequence = header.sequence;
        if (header.isFull()) {
            byIndex.clear();
        }
        return true;
    }

    @Nullable
    Entry get(int index) {
        return byIndex.get(index);
    }

    void put(int index, int type, long position) {
        byIndex.put(index, new Entry(type, position));
    }

    void remove(int index) {
        byIndex.remove(index);
    }
}
