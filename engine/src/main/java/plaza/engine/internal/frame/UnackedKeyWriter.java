package plaza.engine.internal.frame;

import java.util.Arrays;
import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Runs;
import plaza.engine.rules.AckWindow;
import plaza.engine.rules.DeltaBaseline;
import plaza.engine.rules.Plan;

/** Writes what the baseline's plan demands: the leaves, and the enters that the client may not have had yet. */
final class UnackedKeyWriter {
    private final EntityStore store;
    private final RecordWriter records;
    private final int enterBytes;
    private final int keyBytes;
    private final FrameBody body;
    private final Counters counters;
    private final Plan plan = new Plan();
    /** By cluster id, the slots that enter in this frame and so need no update. */
    private long[] entering = new long[64];

    private final LongRing markedClusters = new LongRing();
    private int enterCount;

    UnackedKeyWriter(
            EntityStore store,
            RecordWriter records,
            RecordFormat format,
            FrameLimits limits,
            FrameBody body,
            Counters counters) {
        this.store = store;
        this.records = records;
        this.enterBytes = format.maxEnterBytes();
        this.keyBytes = limits.keyBytes();
        this.body = body;
        this.counters = counters;
    }

    void write(Replica replica) {
        while (!markedClusters.isEmpty()) {
            entering[(int) markedClusters.removeFirst()] = 0;
        }
        takeDepartures(replica);
        body.openRun();
        for (int i = 0; i < plan.leftCount(); i++) {
            body.wrote(
                    RecordFormat.writeLeave(
                            body.bytes, body.length, store.keys().indexBits(), plan.left(i)),
                    1);
        }
        counters.add(Stat.LEAVES_SENT, body.closeRun(Runs.LEAVES));

        body.openRun();
        if (plan.isFull()) {
            writeAllKnown(replica.view);
        } else {
            writeUnacknowledged();
        }
        enterCount = body.closeRun(Runs.ENTERS);
        counters.add(Stat.ENTERS_SENT, enterCount);
    }

    /** How many enters the frame repeats. */
    int enterCount() {
        return enterCount;
    }

    /** How many more keys may enter before the repeats could outgrow a frame. */
    int roomForEnters() {
        return (keyBytes - plan.leftCount() * RecordFormat.MAX_LEAVE_BYTES) / enterBytes - enterCount;
    }

    /** The slots of a cluster whose enters the frame repeats. */
    long entering(int clusterId) {
        return enterCount > 0 && clusterId < entering.length ? entering[clusterId] : 0;
    }

    /** Tells the baseline of the keys that have departed, as far as the frame has room, and plans the frame. */
    private void takeDepartures(Replica replica) {
        DeltaBaseline baseline = replica.baseline;
        LongRing departures = replica.view.departures();
        boolean allFit = baseline.baselineSequence() == AckWindow.NONE
                || ((long) baseline.plannedKeysAtMost() + departures.size()) * enterBytes <= keyBytes;
        int room = departures.size();
        if (!allFit) {
            baseline.plan(plan);
            room = (keyBytes - plan.enteredCount() * enterBytes) / RecordFormat.MAX_LEAVE_BYTES - plan.leftCount();
        }
        for (int left = departures.size(); left > 0; left--) {
            long key = departures.removeFirst();
            // A leave that takes the place of a repeated enter makes the frame no larger.
            if ((!allFit && plan.names(key)) || room-- > 0) {
                baseline.leave(key);
            } else {
                departures.add(key);
            }
        }
        baseline.plan(plan);
    }

    private void writeAllKnown(View view) {
        ClusterVisibility visibility = view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            for (long rest = visibility.known(watch); rest != 0; rest &= rest - 1) {
                records.writeEnter(visibility.cluster(watch), Long.numberOfTrailingZeros(rest));
            }
        }
    }

    private void writeUnacknowledged() {
        for (int i = 0; i < plan.enteredCount(); i++) {
            int place = store.keys().placeOf(plan.entered(i));
            Cluster cluster = store.clusterAt(place);
            records.writeEnter(cluster, EntityStore.slotAt(place));
            if (cluster.id() >= entering.length) {
                entering = Arrays.copyOf(entering, cluster.id() * 2);
            }
            entering[cluster.id()] |= 1L << EntityStore.slotAt(place);
            markedClusters.add(cluster.id());
        }
    }
}
