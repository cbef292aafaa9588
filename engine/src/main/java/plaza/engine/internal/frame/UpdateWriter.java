package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterScan;
import plaza.engine.internal.interest.ClusterVisibility;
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
    private final int updateBytes;
    private final ClusterScan scan;
    private final Prefetch prefetch;
    private final SharedRuns sharedRuns;

    UpdateWriter(
            FrameSources sources,
            UnackedKeyWriter unackedKeys,
            OwnedSlots owned,
            RecordWriter records,
            FrameBody body,
            Counters counters) {
        this.blocks = sources.projection().blocks();
        this.changedClusters = sources.projection().changedClusters();
        this.unackedKeys = unackedKeys;
        this.owned = owned;
        this.records = records;
        this.body = body;
        updateBytes = sources.format().maxUpdateBytes();
        scan = ClusterScan.of(sources.options(), counters);
        prefetch = Prefetch.of(sources.options(), blocks, counters);
        sharedRuns = SharedRuns.of(sources.options(), sources.format(), sources.store(), counters);
    }

    boolean hasChanges(Replica replica) {
        long sinceTick = replica.baseline.baselineStamp();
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

    /** Adds to the open run, and says how many updates it left out. */
    int write(Replica replica, long tick, int limitBytes) {
        long sinceTick = replica.baseline.baselineStamp();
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
            if (slots == 0) {
                continue;
            }
            if (!isUpToDate
                    || !block.hasRecords(slots)
                    || body.length + Long.bitCount(slots) * updateBytes > limitBytes) {
                leftOut += writeWhileRoom(visibility, watch, slots, sinceTick, limitBytes);
            } else if (!sharedRuns.copy(visibility, watch, block, slots, body)) {
                body.wrote(block.copyRecords(slots, body.bytes, body.length), Long.bitCount(slots));
            }
        }
        return leftOut;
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
