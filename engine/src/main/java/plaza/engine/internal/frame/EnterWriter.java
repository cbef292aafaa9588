package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.support.collections.LongHeap;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Runs;

/** Chooses which waiting entities enter, nearest first, and writes them. */
final class EnterWriter {
    /** Sorts a rank after all that lack it. */
    private static final long JUNIOR = 1L << 62;

    private final RecordWriter records;
    private final int enterBytes;
    private final FrameBody body;
    private final Counters counters;
    /** Those who have waited this long go before any that came later, however near, so that none starves. */
    private final int patienceTicks;

    private final LongHeap queue = new LongHeap();

    EnterWriter(RecordWriter records, RecordFormat format, FrameBody body, Counters counters) {
        this.records = records;
        this.enterBytes = format.maxEnterBytes();
        this.body = body;
        this.counters = counters;
        this.patienceTicks = format.catalog().schema().tickRateHz();
    }

    /** Admits at most {@code most}, and beyond the first {@code fewest} only within the limit. Says how many. */
    int write(Replica replica, long tick, int fewest, int most, int limitBytes) {
        View view = replica.view;
        ClusterVisibility visibility = view.visibility();
        enqueue(replica, tick);
        body.openRun();
        while (!queue.isEmpty()
                && body.count < most
                && (body.count < fewest || body.length + enterBytes <= limitBytes)) {
            long rank = queue.removeSmallest();
            int watch = View.watchOfRank(rank);
            int slot = (int) rank & (Cluster.SLOTS - 1);
            visibility.admit(watch, slot);
            replica.baseline.enter(visibility.cluster(watch).key(slot));
            records.writeEnter(visibility.cluster(watch), slot);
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
        ClusterVisibility visibility = view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            for (long rest = visibility.waiting(watch); rest != 0; rest &= rest - 1) {
                int slot = Long.numberOfTrailingZeros(rest);
                boolean goesFirst = seniorsGoFirst && (visibility.pending(watch).senior >>> slot & 1) != 0;
                queue.add(view.rankByDistance(watch, slot) | (goesFirst ? 0 : JUNIOR));
            }
        }
    }

    /** Once the last seniors are in, all who wait now are the next. */
    private static void markSeniors(Replica replica, long tick) {
        ClusterVisibility visibility = replica.view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            if (visibility.pending(watch).senior != 0) {
                return;
            }
        }
        for (int watch = 0; watch < visibility.count(); watch++) {
            visibility.pending(watch).senior = visibility.waiting(watch);
        }
        replica.seniorSinceTick = tick;
    }
}
