package plaza.engine.internal.frame;

import plaza.engine.internal.projection.BlockPool;
import plaza.engine.internal.store.Cluster;

/** Adds single records to a frame, with the private fields if the session is the owner. */
final class RecordWriter {
    /** A tick before every change. */
    private static final long EVER = -1;

    private final BlockPool blocks;
    private final OwnedSlots owned;
    private final FrameBody body;

    RecordWriter(BlockPool blocks, OwnedSlots owned, FrameBody body) {
        this.blocks = blocks;
        this.owned = owned;
        this.body = body;
    }

    void writeEnter(Cluster cluster, int slot) {
        body.wrote(
                blocks.of(cluster.id())
                        .writeEnter(cluster, slot, owned.isOwned(cluster, slot), body.bytes, body.length),
                1);
    }

    /** Writes the fields that changed after a tick. */
    void writeUpdate(Cluster cluster, int slot, long sinceTick) {
        long since = owned.isGained(cluster, slot) ? EVER : sinceTick;
        body.wrote(
                blocks.of(cluster.id())
                        .writeUpdate(cluster, slot, since, owned.isOwned(cluster, slot), body.bytes, body.length),
                1);
    }

    /** Writes an update of every field. */
    void writeWhole(Cluster cluster, int slot) {
        writeUpdate(cluster, slot, EVER);
    }
}
