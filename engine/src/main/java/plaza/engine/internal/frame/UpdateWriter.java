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
    private final UnackedKeyWriter repeats;
    private final FrameBody body;
    private final int updateBytes;
    private final ClusterScan topology;
    private final Prefetch prefetch;
    private final SharedRuns sharedRuns;

    UpdateWriter(FrameSources sources, UnackedKeyWriter repeats, FrameBody body, Counters counters) {
        this.blocks = sources.projection().blocks();
        this.changedClusters = sources.projection().changedClusters();
        this.repeats = repeats;
        this.body = body;
        updateBytes = sources.format().maxUpdateBytes();
        topology = ClusterScan.of(sources.options(), counters);
        prefetch = Prefetch.of(sources.options(), blocks, counters);
        sharedRuns = SharedRuns.of(sources.options(), sources.format(), sources.store(), counters);
    }

    boolean hasChanges(View view, long sinceTick) {
        ClusterVisibility watches = view.watches();
        for (int watch = 0; watch < watches.count(); watch++) {
            if (watches.known(watch) != 0
                    && (blocks.of(watches.clusterId(watch)).changedSince(sinceTick) & watches.known(watch)) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Adds to the open run, and says how many updates it left out. */
    int write(Replica replica, long tick, int limitBytes) {
        long sinceTick = replica.baseline.baselineStamp();
        boolean isUpToDate = sinceTick == tick - 1;
        int leftOut = 0;
        ClusterVisibility watches = replica.view.watches();
        for (int watch = 0; watch < watches.count(); watch++) {
            prefetch.touch(watches, watch + 1);
            if (watches.known(watch) == 0
                    || (isUpToDate && !topology.visits(watches.clusterId(watch), changedClusters))) {
                continue;
            }
            Block block = blocks.of(watches.clusterId(watch));
            long carried = replica.hasOwedSlots ? watches.arrears(watch).carried : 0;
            long slots = block.changedSince(sinceTick)
                    & watches.known(watch)
                    & ~carried
                    & ~repeats.entering(watches.clusterId(watch));
            if (slots == 0) {
                continue;
            }
            if (!isUpToDate || body.length + Long.bitCount(slots) * updateBytes > limitBytes) {
                leftOut += writeWhileRoom(watches, watch, block, slots, sinceTick, limitBytes);
            } else if (!sharedRuns.copy(watches, watch, block, slots, body)) {
                body.wrote(block.copyRecords(slots, body.bytes, body.length), Long.bitCount(slots));
            }
        }
        return leftOut;
    }

    private int writeWhileRoom(
            ClusterVisibility watches, int watch, Block block, long slots, long sinceTick, int limitBytes) {
        long rest = slots;
        for (; rest != 0 && body.length + updateBytes <= limitBytes; rest &= rest - 1) {
            body.wrote(
                    block.writeUpdate(
                            watches.cluster(watch),
                            Long.numberOfTrailingZeros(rest),
                            sinceTick,
                            body.bytes,
                            body.length),
                    1);
        }
        watches.arrears(watch).owed |= rest;
        return Long.bitCount(rest);
    }
}
