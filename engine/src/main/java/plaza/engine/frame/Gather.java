package plaza.engine.frame;

import plaza.engine.collect.Bits;
import plaza.engine.interest.Topology;
import plaza.engine.interest.View;
import plaza.engine.interest.Watch;
import plaza.engine.projection.Block;
import plaza.engine.projection.BlockPool;
import plaza.engine.stats.Counters;

/** Writes the updates of the known entities that changed since the baseline. What has no room becomes owed. */
final class Gather {
    private final BlockPool blocks;
    private final Bits changedClusters;
    private final Repeats repeats;
    private final FrameBody body;
    private final int updateBytes;
    private final Topology topology;
    private final Prefetch prefetch;
    private final SharedRuns sharedRuns;

    Gather(FrameSources sources, Repeats repeats, FrameBody body, Counters counters) {
        this.blocks = sources.projection().blocks();
        this.changedClusters = sources.projection().changedClusters();
        this.repeats = repeats;
        this.body = body;
        updateBytes = sources.format().maxUpdateBytes();
        topology = Topology.of(sources.options(), counters);
        prefetch = Prefetch.of(sources.options(), blocks, counters);
        sharedRuns = SharedRuns.of(sources.options(), sources.format(), sources.store(), counters);
    }

    boolean hasChanges(View view, long sinceTick) {
        for (int i = 0; i < view.watchCount(); i++) {
            Watch watch = view.watch(i);
            if (watch.known != 0 && (blocks.of(watch.clusterId()).changedSince(sinceTick) & watch.known) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Adds to the open run, and says how many updates it left out. */
    int write(View view, long sinceTick, long tick, int limitBytes) {
        boolean isUpToDate = sinceTick == tick - 1;
        int leftOut = 0;
        for (int i = 0; i < view.watchCount(); i++) {
            Watch watch = view.watch(i);
            prefetch.touch(view, i + 1);
            if (watch.known == 0 || (isUpToDate && !topology.visits(watch, changedClusters))) {
                continue;
            }
            Block block = blocks.of(watch.clusterId());
            long slots =
                    block.changedSince(sinceTick) & watch.known & ~watch.carried & ~repeats.entering(watch.clusterId());
            if (slots == 0) {
                continue;
            }
            if (!isUpToDate || body.length + Long.bitCount(slots) * updateBytes > limitBytes) {
                leftOut += writeWhileRoom(watch, block, slots, sinceTick, limitBytes);
            } else if (!sharedRuns.copy(watch, block, slots, body)) {
                body.wrote(block.copyRecords(slots, body.bytes, body.length), Long.bitCount(slots));
            }
        }
        return leftOut;
    }

    private int writeWhileRoom(Watch watch, Block block, long slots, long sinceTick, int limitBytes) {
        long rest = slots;
        for (; rest != 0 && body.length + updateBytes <= limitBytes; rest &= rest - 1) {
            body.wrote(
                    block.writeUpdate(
                            watch.cluster(), Long.numberOfTrailingZeros(rest), sinceTick, body.bytes, body.length),
                    1);
        }
        watch.owed |= rest;
        return Long.bitCount(rest);
    }
}
