package plaza.engine.frame;

import plaza.engine.interest.Watches;
import plaza.engine.projection.Block;
import plaza.engine.rules.Keys;
import plaza.engine.stats.Counters;
import plaza.engine.stats.Stat;
import plaza.engine.wire.Layout;
import plaza.engine.wire.RecordFormat;
import plaza.engine.wire.Words;
import plaza.engine.world.EntityStore;

/** {@code VerifySharedRuns}: reads each shared run back, and fails unless it names only what the session knows. */
record VerifiedRuns(SharedRuns copier, RecordFormat format, EntityStore store, Counters counters)
        implements SharedRuns {
    @Override
    public boolean copy(Watches watches, int watch, Block block, long slots, FrameBody body) {
        int at = body.length;
        if (!copier.copy(watches, watch, block, slots, body)) {
            return false;
        }
        int indexBits = store.keys().indexBits();
        for (long rest = slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            long key = watches.cluster(watch).key(slot);
            if ((watches.known(watch) >>> slot & 1) == 0
                    || Words.getBits(body.bytes, at * 8, indexBits) != Keys.index(key)) {
                throw new IllegalStateException(
                        "A shared run is wrong at key " + key + " of cluster " + watches.clusterId(watch));
            }
            at = afterRecord(
                    body.bytes,
                    at * 8 + indexBits + format.typeBits(),
                    format.layout(watches.cluster(watch).type(slot)));
        }
        if (at != body.length) {
            throw new IllegalStateException(
                    "The shared run of cluster " + watches.clusterId(watch) + " names slots that it should not");
        }
        counters.add(Stat.SHARED_RUNS_VERIFIED);
        return true;
    }

    private static int afterRecord(byte[] bytes, int maskBit, Layout layout) {
        return Words.bytesFor(maskBit + layout.updateBits((int) Words.getBits(bytes, maskBit, layout.fieldCount())));
    }
}
