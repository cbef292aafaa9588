package plaza.engine.internal.frame;

import plaza.engine.internal.projection.Block;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.support.collections.IndexSorter;
import plaza.engine.internal.wire.CompactFormat;
import plaza.engine.rules.Keys;

/** Gathers a frame's compact updates, which can be written only once they are all known and in order of index. */
final class CompactRun {
    private final FrameBody body;
    private final IndexSorter updates = new IndexSorter();
    private final long[] scratch = new long[Cluster.SLOTS];
    private int indexBits;
    private int mostBits;

    CompactRun(FrameBody body) {
        this.body = body;
    }

    void open(int frameIndexBits) {
        indexBits = frameIndexBits;
        updates.clear(indexBits);
        mostBits = 0;
    }

    /** The room that the frame must keep for what has been gathered. */
    int mostBytes() {
        return mostBits == 0 ? 0 : CompactFormat.RUN_OVERHEAD_BYTES + mostBits / Byte.SIZE;
    }

    /** Takes those of these slots whose update has a compact form and room within the limit, and gives the rest. */
    long gather(Cluster cluster, Block block, long slots, long sinceTick, int limitBytes) {
        int roomBits = Byte.SIZE * (limitBytes - body.length - CompactFormat.RUN_OVERHEAD_BYTES);
        int nameBits = indexBits + CompactFormat.NAME_OVERHEAD_BITS;
        long[] bodies = block.compactUpdates(cluster, slots, sinceTick, scratch);
        int usedBits = mostBits;
        long refused = 0;
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            int bits = usedBits + nameBits + CompactFormat.length(bodies[slot]);
            if (bodies[slot] == CompactFormat.NONE || bits > roomBits) {
                refused |= 1L << slot;
            } else {
                usedBits = bits;
                updates.add(Keys.index(cluster.key(slot)), bodies[slot]);
            }
        }
        mostBits = usedBits;
        return refused;
    }

    /** Adds the run to the frame unless it is empty, and gives its count. */
    int close() {
        if (updates.count() > 0) {
            updates.sort();
            body.length = CompactFormat.writeRun(
                    body.bytes,
                    body.length,
                    indexBits,
                    updates.sortedIndexes(),
                    updates.sortedValues(),
                    updates.count());
        }
        return updates.count();
    }
}
