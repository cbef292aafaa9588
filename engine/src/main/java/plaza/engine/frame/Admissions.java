package plaza.engine.frame;

import plaza.engine.collect.LongHeap;
import plaza.engine.interest.View;
import plaza.engine.interest.Watch;
import plaza.engine.projection.BlockPool;
import plaza.engine.stats.Counters;
import plaza.engine.stats.Stat;
import plaza.engine.wire.RecordFormat;
import plaza.engine.wire.Runs;
import plaza.engine.world.Cluster;

/** Chooses which waiting entities enter, nearest first, and writes them. */
final class Admissions {
    /** Sorts a rank after all that lack it. */
    private static final long JUNIOR = 1L << 62;

    private final BlockPool blocks;
    private final int enterBytes;
    private final FrameBody body;
    private final Counters counters;
    /** Those who have waited this long go before any that came later, however near, so that none starves. */
    private final int patienceTicks;

    private final LongHeap queue = new LongHeap();

    Admissions(BlockPool blocks, RecordFormat format, FrameBody body, Counters counters) {
        this.blocks = blocks;
        this.enterBytes = format.maxEnterBytes();
        this.body = body;
        this.counters = counters;
        this.patienceTicks = format.catalog().schema().tickRateHz();
    }

    /** Admits at most {@code most}, and beyond the first {@code fewest} only within the limit. Says how many. */
    int write(Replica replica, long tick, int fewest, int most, int limitBytes) {
        View view = replica.view;
        enqueue(replica, tick);
        body.openRun();
        while (!queue.isEmpty()
                && body.count < most
                && (body.count < fewest || body.length + enterBytes <= limitBytes)) {
            long rank = queue.removeSmallest();
            Watch watch = view.watchOfRank(rank);
            int slot = (int) rank & (Cluster.SLOTS - 1);
            watch.known |= 1L << slot;
            watch.senior &= ~(1L << slot);
            replica.baseline.enter(watch.cluster().key(slot));
            body.wrote(blocks.of(watch.clusterId()).writeEnter(watch.cluster(), slot, body.bytes, body.length), 1);
        }
        queue.clear();
        int admitted = body.closeRun(Runs.ENTERS);
        counters.add(Stat.ENTERS_SENT, admitted);
        if (admitted < view.waitingCount()) {
            markSeniors(replica, tick);
        }
        return admitted;
    }

    private void enqueue(Replica replica, long tick) {
        View view = replica.view;
        boolean seniorsGoFirst = tick - replica.seniorSinceTick >= patienceTicks;
        for (int i = 0; i < view.watchCount(); i++) {
            long first = seniorsGoFirst ? view.watch(i).senior : 0;
            for (long rest = view.watch(i).waiting(); rest != 0; rest &= rest - 1) {
                int slot = Long.numberOfTrailingZeros(rest);
                queue.add(view.rankByDistance(i, slot) | ((first >>> slot & 1) != 0 ? 0 : JUNIOR));
            }
        }
    }

    /** Once the last seniors are in, all who wait now are the next. */
    private static void markSeniors(Replica replica, long tick) {
        View view = replica.view;
        for (int i = 0; i < view.watchCount(); i++) {
            if (view.watch(i).senior != 0) {
                return;
            }
        }
        for (int i = 0; i < view.watchCount(); i++) {
            view.watch(i).senior = view.watch(i).waiting();
        }
        replica.seniorSinceTick = tick;
    }
}
