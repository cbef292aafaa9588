package plaza.engine.internal.store;

import java.util.Arrays;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.rules.Keys;

/** Hands out keys and says where each living one is. A place is {@code cluster id << 6 | slot}. */
public final class KeyTable {
    public static final int NOWHERE = -1;

    private final long quarantineTicks;
    /** Pairs of a released index and the tick from which it may be used again, oldest first. */
    private final LongRing released = new LongRing();
    /** For each index, its generation in the high half and its place in the low. */
    private long[] entries = new long[1024];

    private int indexCount;
    private int liveCount;

    KeyTable(long quarantineTicks) {
        this.quarantineTicks = quarantineTicks;
    }

    public int placeOf(long key) {
        long index = key >>> Keys.GENERATION_BITS;
        if (index >= indexCount) {
            return NOWHERE;
        }
        long entry = entries[(int) index];
        return entry >>> 32 == Keys.generation(key) ? (int) entry : NOWHERE;
    }

    /** How many bits the highest index so far takes. */
    public int indexBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, indexCount - 1));
    }

    /** The latest key with this index. */
    long keyOf(int index) {
        return Keys.of(index, (int) (entries[index] >>> 32));
    }

    int liveCount() {
        return liveCount;
    }

    long allocate(long tick) {
        if (!released.isEmpty() && released.get(1) <= tick) {
            int index = (int) released.get(0);
            released.dropFirst(2);
            liveCount++;
            return Keys.of(index, (int) (entries[index] >>> 32) + 1);
        }
        if (indexCount == 1 << Keys.MAX_INDEX_BITS) {
            throw new IllegalStateException("A world holds at most " + indexCount
                    + " entities, those despawned within CloseStalledAfter included.");
        }
        if (indexCount == entries.length) {
            entries = Arrays.copyOf(entries, indexCount * 2);
        }
        liveCount++;
        return Keys.of(indexCount++, 0);
    }

    void put(long key, int place) {
        entries[Keys.index(key)] = (long) Keys.generation(key) << 32 | Integer.toUnsignedLong(place);
    }

    void release(long key, long tick) {
        put(key, NOWHERE);
        released.add(Keys.index(key));
        released.add(tick + quarantineTicks);
        liveCount--;
    }
}
