package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.interest.PendingSlots;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.options.EngineOptions;

/**
 * Makes good the updates that earlier frames had no room for. An owed slot is sent whole, and in every frame from
 * then on, until one of those frames becomes the baseline.
 */
final class OwedUpdates {

    private final RecordWriter records;
    private final FrameBody body;
    private final Counters counters;
    private final int updateBytes;
    private final long slotsPerFrame;
    private final boolean carriesSlots;

    OwedUpdates(FrameSources sources, RecordWriter records, FrameBody body, Counters counters) {
        EngineOptions options = sources.options();
        this.records = records;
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
        int owing = 0;
        ClusterVisibility visibility = replica.view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            PendingSlots pending = visibility.pending(watch);
            if (replica.baseline.baselineSequence() >= pending.carriedSinceSequence) {
                pending.owed &= ~pending.carried;
                pending.carried = 0;
            }
            pending.carried = writeWhole(visibility, watch, pending.carried, Cluster.SLOTS, limitBytes);
            owing += pending.carried == 0 && pending.owed != 0 ? 1 : 0;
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
        ClusterVisibility visibility = replica.view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            PendingSlots pending = visibility.pending(watch);
            pending.owed |= owesView ? visibility.known(watch) : 0;
            owed |= pending.owed;
            unsent |= pending.owed & ~pending.carried;
        }
        counters.add(Stat.OWED_VIEW_WALKS, owesView ? 1 : 0);
        replica.hasOwedSlots = owed != 0;
        replica.isWalkingView = owesView || (replica.isWalkingView && unsent != 0);
        return unsent != 0;
    }

    /** Gives each cluster a share in turn, and starts the next frame where this one stops. */
    private void writeSlice(Replica replica, long share, int limitBytes) {
        ClusterVisibility visibility = replica.view.visibility();
        int first = visibility.firstAtOrAfter(replica.nextOwedClusterId);
        long allowance = slotsPerFrame;
        boolean isCut = false;
        for (int i = 0; i < visibility.count() && body.length + updateBytes <= limitBytes; i++) {
            int watch = (first + i) % visibility.count();
            PendingSlots pending = visibility.pending(watch);
            if (pending.carried != 0 || pending.owed == 0) {
                continue;
            }
            long most = Math.min(share, allowance);
            isCut |= Long.bitCount(pending.owed) > most;
            if (most > 0) {
                pending.carried = writeWhole(visibility, watch, pending.owed, most, limitBytes);
                pending.carriedSinceSequence = replica.nextSequence;
                allowance -= Long.bitCount(pending.carried);
                replica.nextOwedClusterId = visibility.clusterId(watch) + 1;
            }
        }
        counters.add(Stat.OWED_SLICES_CUT, isCut ? 1 : 0);
    }

    /** Writes every field of some of these slots, taking them in turn, and says which. */
    private long writeWhole(ClusterVisibility visibility, int watch, long slots, long most, int limitBytes) {
        PendingSlots pending = visibility.pending(watch);
        long written = 0;
        while (written != slots && Long.bitCount(written) < most && body.length + updateBytes <= limitBytes) {
            int ahead = Long.numberOfTrailingZeros(Long.rotateRight(slots & ~written, pending.nextOwedSlot));
            int slot = (pending.nextOwedSlot + ahead) % Cluster.SLOTS;
            records.writeWhole(visibility.cluster(watch), slot);
            written |= 1L << slot;
            pending.nextOwedSlot = slot + 1;
        }
        return written;
    }
}
