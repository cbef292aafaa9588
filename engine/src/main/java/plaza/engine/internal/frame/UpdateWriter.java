package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterScan;
import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.projection.Block;
import plaza.engine.internal.projection.BlockPool;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.support.collections.Bits;

/** Writes the updates of the known entities that changed since the baseline. What has no room becomes owed. */
final class UpdateWriter {
    private final BlockPool blocks;
    private final Bits changedClusters;
    private final UnackedKeyWriter unackedKeys;
    private final OwnedSlots owned;
    private final RecordWriter records;
    private final FrameBody body;
    private final CompactRun compact;
    private final int updateBytes;
    private final ClusterScan scan;
    private final Prefetch prefetch;
    private final SharedRuns sharedRuns;
    private boolean hasWithheld;

    UpdateWriter(
            FrameSources sources,
            UnackedKeyWriter unackedKeys,
            OwnedSlots owned,
            RecordWriter records,
            CompactRun compact,
            FrameBody body,
            Counters counters) {
        this.blocks = sources.projection().blocks();
        this.changedClusters = sources.projection().changedClusters();
        this.unackedKeys = unackedKeys;
        this.owned = owned;
        this.records = records;
        this.compact = compact;
        this.body = body;
        updateBytes = sources.format().maxUpdateBytes();
        scan = ClusterScan.of(sources.options(), counters);
        prefetch = Prefetch.of(sources.options(), blocks, counters);
        sharedRuns = SharedRuns.of(sources.options(), sources.format(), sources.store(), counters);
    }

    boolean hasChanges(Replica replica) {
        long sinceTick = replica.valuesTick();
        ClusterVisibility visibility = replica.view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            if (visibility.known(watch) != 0
                    && (blocks.of(visibility.clusterId(watch)).changedSince(sinceTick) & visibility.known(watch))
                            != 0) {
                return true;
            }
        }
        owned.load(replica);
        for (int i = 0; i < owned.clusterCount(); i++) {
            int watch = owned.watch(i, visibility);
            if (watch >= 0 && owned.changedSince(visibility, watch, sinceTick) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Adds the updates within a distance to the open run and the compact one, and says how many had no room. */
    int write(Replica replica, long tick, double dueMetres, int limitBytes) {
        long sinceTick = replica.valuesTick();
        hasWithheld = false;
        boolean isUpToDate = sinceTick == tick - 1;
        int leftOut = writeOwned(replica, sinceTick, limitBytes);
        ClusterVisibility visibility = replica.view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            prefetch.touch(visibility, watch + 1);
            if (visibility.known(watch) == 0
                    || (isUpToDate && !scan.visits(visibility.clusterId(watch), changedClusters))) {
                continue;
            }
            Block block = blocks.of(visibility.clusterId(watch));
            long slots = block.changedSince(sinceTick)
                    & visibility.known(watch)
                    & ~writtenWhole(replica, watch)
                    & ~owned.of(visibility.clusterId(watch));
            if (replica.isCompact && slots != 0) {
                long due = dueAmong(replica.view, watch, slots, dueMetres);
                leftOut += writeCompact(replica, watch, due, sinceTick, limitBytes);
            } else if (slots != 0) {
                leftOut += writePlain(visibility, watch, slots, sinceTick, isUpToDate, limitBytes);
            }
        }
        return leftOut;
    }

    /** Whether the last {@link #write} passed over an update for its distance. */
    boolean hasWithheld() {
        return hasWithheld;
    }

    private long dueAmong(View view, int watch, long slots, double dueMetres) {
        if (dueMetres == TierSchedule.EVERYTHING) {
            return slots;
        }
        long due = view.slotsWithin(view.visibility().cluster(watch), slots, dueMetres);
        hasWithheld |= due != slots;
        return due;
    }

    private int writeCompact(Replica replica, int watch, long slots, long sinceTick, int limitBytes) {
        ClusterVisibility visibility = replica.view.visibility();
        // The client's position for an owed slot may be from any time, so low bits would not do.
        long owed = replica.hasOwedSlots ? slots & visibility.pending(watch).owed : 0;
        Block block = blocks.of(visibility.clusterId(watch));
        long plain = owed | compact.gather(visibility.cluster(watch), block, slots & ~owed, sinceTick, limitBytes);
        return plain == 0 ? 0 : writeWhileRoom(visibility, watch, plain, sinceTick, limitBytes - compact.mostBytes());
    }

    private int writePlain(
            ClusterVisibility visibility, int watch, long slots, long sinceTick, boolean isUpToDate, int limitBytes) {
        Block block = blocks.of(visibility.clusterId(watch));
        if (!isUpToDate || !block.hasRecords(slots) || body.length + Long.bitCount(slots) * updateBytes > limitBytes) {
            return writeWhileRoom(visibility, watch, slots, sinceTick, limitBytes);
        }
        if (!sharedRuns.copy(visibility, watch, block, slots, body)) {
            body.wrote(block.copyRecords(slots, body.bytes, body.length), Long.bitCount(slots));
        }
        return 0;
    }

    private int writeOwned(Replica replica, long sinceTick, int limitBytes) {
        int leftOut = 0;
        ClusterVisibility visibility = replica.view.visibility();
        for (int i = 0; i < owned.clusterCount(); i++) {
            int watch = owned.watch(i, visibility);
            if (watch >= 0) {
                long slots = owned.changedSince(visibility, watch, sinceTick) & ~writtenWhole(replica, watch);
                leftOut += writeWhileRoom(visibility, watch, slots, sinceTick, limitBytes);
            }
        }
        return leftOut;
    }

    /** The slots that this frame has already, as owed updates or repeated enters. */
    private long writtenWhole(Replica replica, int watch) {
        ClusterVisibility visibility = replica.view.visibility();
        long carried = replica.hasOwedSlots ? visibility.pending(watch).carried : 0;
        return carried | unackedKeys.entering(visibility.clusterId(watch));
    }

    private int writeWhileRoom(ClusterVisibility visibility, int watch, long slots, long sinceTick, int limitBytes) {
        long rest = slots;
        for (; rest != 0 && body.length + updateBytes <= limitBytes; rest &= rest - 1) {
            records.writeUpdate(visibility.cluster(watch), Long.numberOfTrailingZeros(rest), sinceTick);
        }
        visibility.pending(watch).owed |= rest;
        return Long.bitCount(rest);
    }
}
