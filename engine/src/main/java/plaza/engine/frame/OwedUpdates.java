package plaza.engine.frame;

import plaza.engine.interest.View;
import plaza.engine.interest.Watch;
import plaza.engine.options.EngineOptions;
import plaza.engine.projection.BlockPool;
import plaza.engine.stats.Counters;
import plaza.engine.stats.Stat;
import plaza.engine.world.Cluster;

/**
 * Makes good the updates that earlier frames had no room for. An owed slot is sent whole, and in every frame from
 * then on, until one of those frames becomes the baseline.
 */
final class OwedUpdates {
    private static final long EVER = -1;

    private final BlockPool blocks;
    private final FrameBody body;
    private final Counters counters;
    private final int updateBytes;
    private final long slotsPerFrame;
    private final boolean carriesSlots;

    OwedUpdates(FrameSources sources, FrameBody body, Counters counters) {
        EngineOptions options = sources.options();
        this.blocks = sources.projection().blocks();
        this.body = body;
        this.counters = counters;
        updateBytes = sources.format().maxUpdateBytes();
        long multiplier = options.get(EngineOptions.OWED_SLICE_MULTIPLIER);
        slotsPerFrame =
                multiplier == 0 ? Integer.MAX_VALUE : multiplier * options.get(EngineOptions.ENTER_BUDGET_PER_FRAME);
        carriesSlots = options.get(EngineOptions.OWED_SLOT_CARRY);
    }

    /** Adds owed slots to the open run: first those that are on their way already, then a slice of the rest. */
    void write(Replica replica, int limitBytes) {
        View view = replica.view;
        int owing = 0;
        for (int i = 0; i < view.watchCount(); i++) {
            Watch watch = view.watch(i);
            if (replica.baseline.baselineSequence() >= watch.carriedSinceSequence) {
                watch.owed &= ~watch.carried;
                watch.carried = 0;
            }
            watch.carried = writeWhole(watch, watch.carried, Cluster.SLOTS, limitBytes);
            owing += watch.carried == 0 && watch.owed != 0 ? 1 : 0;
        }
        if (owing > 0) {
            writeSlice(replica, (slotsPerFrame + owing - 1) / owing, limitBytes);
        }
    }

    /** Takes stock after a frame's updates, and says whether any are owed that it does not carry. */
    boolean settle(Replica replica, int leftOut) {
        counters.add(Stat.OWED_SLOTS_CARRIED, leftOut);
        boolean owesView = leftOut > 0 && !carriesSlots && !replica.isWalkingView;
        long owed = 0;
        long unsent = 0;
        for (int i = 0; i < replica.view.watchCount(); i++) {
            Watch watch = replica.view.watch(i);
            watch.owed |= owesView ? watch.known : 0;
            owed |= watch.owed;
            unsent |= watch.owed & ~watch.carried;
        }
        counters.add(Stat.OWED_VIEW_WALKS, owesView ? 1 : 0);
        replica.hasOwedSlots = owed != 0;
        replica.isWalkingView = owesView || (replica.isWalkingView && unsent != 0);
        return unsent != 0;
    }

    /** Gives each cluster a share in turn, and starts the next frame where this one stops. */
    private void writeSlice(Replica replica, long share, int limitBytes) {
        View view = replica.view;
        int first = view.firstAtOrAfter(replica.nextOwedClusterId);
        long allowance = slotsPerFrame;
        boolean isCut = false;
        for (int i = 0; i < view.watchCount() && body.length + updateBytes <= limitBytes; i++) {
            Watch watch = view.watch((first + i) % view.watchCount());
            if (watch.carried != 0 || watch.owed == 0) {
                continue;
            }
            long most = Math.min(share, allowance);
            isCut |= Long.bitCount(watch.owed) > most;
            if (most > 0) {
                watch.carried = writeWhole(watch, watch.owed, most, limitBytes);
                watch.carriedSinceSequence = replica.nextSequence;
                allowance -= Long.bitCount(watch.carried);
                replica.nextOwedClusterId = watch.clusterId() + 1;
            }
        }
        counters.add(Stat.OWED_SLICES_CUT, isCut ? 1 : 0);
    }

    /** Writes every field of some of these slots, taking them in turn, and says which. */
    private long writeWhole(Watch watch, long slots, long most, int limitBytes) {
        long written = 0;
        while (written != slots && Long.bitCount(written) < most && body.length + updateBytes <= limitBytes) {
            int ahead = Long.numberOfTrailingZeros(Long.rotateRight(slots & ~written, watch.nextOwedSlot));
            int slot = (watch.nextOwedSlot + ahead) % Cluster.SLOTS;
            body.wrote(
                    blocks.of(watch.clusterId()).writeUpdate(watch.cluster(), slot, EVER, body.bytes, body.length), 1);
            written |= 1L << slot;
            watch.nextOwedSlot = slot + 1;
        }
        return written;
    }
}
