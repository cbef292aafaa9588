package plaza.loadgen.client.protocol.colyseus.state;

import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;

/** Bounds the memory that a server can make one mirror hold, and the time that it can make one patch take. */
final class MirrorLimits {
    /** Room for some 100,000 entities, which is far more than a room can keep up to date. */
    static final int MAX_HEAP_MIB = 32;

    /** Items moved or searched, which a patch of a few bytes can make many. This many take about a second. */
    static final long MAX_STEPS_PER_PATCH = 1L << 30;

    private long heapBytes;
    private long stepCount;

    long heapBytes() {
        return heapBytes;
    }

    void allocate(long bytes) {
        heapBytes += bytes;
        if (heapBytes > (long) MAX_HEAP_MIB << 20) {
            throw new WireException(Close.TOO_LARGE, "the room's state takes more than " + MAX_HEAP_MIB + " MiB");
        }
    }

    void free(long bytes) {
        heapBytes -= bytes;
    }

    void startPatch() {
        stepCount = 0;
    }

    void step(int count) {
        stepCount += count;
        if (stepCount > MAX_STEPS_PER_PATCH) {
            throw new WireException(Close.TOO_LARGE, "a patch moves items more than " + MAX_STEPS_PER_PATCH + " times");
        }
    }
}
