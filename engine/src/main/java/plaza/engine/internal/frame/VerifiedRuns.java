package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.projection.Block;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.wire.LittleEndian;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.RowLayout;
import plaza.engine.rules.Keys;

/** {@code VerifySharedRuns}: reads each shared run back, and fails unless it names only what the session knows. */
record VerifiedRuns(SharedRuns copier, RecordFormat format, EntityStore store, Counters counters)
        implements SharedRuns {
    @Override
    public boolean copy(ClusterVisibility visibility, int watch, Block block, long slots, FrameBody body) {
        int at = body.length;
        if (!copier.copy(visibility, watch, block, slots, body)) {
            return false;
        }
        int indexBits = store.keys().indexBits();
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            long key = visibility.cluster(watch).key(slot);
            if ((visibility.known(watch) >>> slot & 1) == 0
                    || LittleEndian.getBits(body.bytes, at * 8, indexBits) != Keys.index(key)) {
                throw new IllegalStateException(
                        "A shared run is wrong at key " + key + " of cluster " + visibility.clusterId(watch));
            }
            at = afterRecord(
                    body.bytes,
                    at * 8 + indexBits + format.typeBits(),
                    format.layout(visibility.cluster(watch).type(slot)));
        }
        if (at != body.length) {
            throw new IllegalStateException(
                    "The shared run of cluster " + visibility.clusterId(watch) + " names slots that it should not");
        }
        counters.add(Stat.SHARED_RUNS_VERIFIED);
        return true;
    }

    private static int afterRecord(byte[] bytes, int maskBit, RowLayout layout) {
        return LittleEndian.bytesFor(
                maskBit + layout.updateBits((int) LittleEndian.getBits(bytes, maskBit, layout.fieldCount())));
    }
}
