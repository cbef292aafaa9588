package plaza.engine.internal.frame;

import java.util.Arrays;
import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.projection.Block;
import plaza.engine.internal.projection.BlockPool;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.store.Holdings;
import plaza.engine.internal.store.KeyTable;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.rules.AckWindow;

/**
 * Where the entities are whose records differ for the session that a worker is serving: those with private fields that
 * it owns, and those that it has gained or lost since its baseline. The work follows their number, not the view's size.
 */
final class OwnedSlots {
    private final EntityStore store;
    private final RecordFormat format;
    private final BlockPool blocks;
    private final LongRing clusterIds = new LongRing();
    // Both are by cluster id.
    private long[] owned = {};
    private long[] transferred = {};

    OwnedSlots(FrameSources sources) {
        store = sources.store();
        format = sources.format();
        blocks = sources.projection().blocks();
    }

    /** Turns to a session. */
    void load(Replica replica) {
        if (!format.hasOwnerFields()) {
            return;
        }
        while (!clusterIds.isEmpty()) {
            int clusterId = (int) clusterIds.removeFirst();
            owned[clusterId] = 0;
            transferred[clusterId] = 0;
        }
        Holdings holdings = replica.holdings;
        if (replica.baseline.baselineSequence() != AckWindow.NONE) {
            holdings.settleUpTo(replica.baseline.baselineStamp());
        }
        for (int i = 0; i < holdings.count(); i++) {
            mark(holdings.key(i), false);
        }
        for (int i = 0; i < holdings.transferCount(); i++) {
            mark(holdings.transferredKey(i), true);
        }
    }

    /** How many clusters have any. */
    int clusterCount() {
        return clusterIds.size();
    }

    /** A view's watch on one of those clusters, or a negative number. */
    int watch(int index, ClusterVisibility visibility) {
        return visibility.find((int) clusterIds.get(index));
    }

    /** The slots of a cluster for which the shared record will not do. */
    long of(int clusterId) {
        return clusterId < owned.length ? owned[clusterId] | transferred[clusterId] : 0;
    }

    boolean isOwned(Cluster cluster, int slot) {
        return cluster.id() < owned.length && (owned[cluster.id()] >>> slot & 1) != 0;
    }

    /** Whether the session has gained this slot since its baseline, and so needs every field. */
    boolean isGained(Cluster cluster, int slot) {
        return isOwned(cluster, slot) && (transferred[cluster.id()] >>> slot & 1) != 0;
    }

    /** Those of a watch's known slots that need a record of their own. */
    long changedSince(ClusterVisibility visibility, int watch, long sinceTick) {
        int clusterId = visibility.clusterId(watch);
        long slots = of(clusterId) & visibility.known(watch);
        if (slots == 0) {
            return 0;
        }
        Block block = blocks.of(clusterId);
        return slots
                & (transferred[clusterId]
                        | block.changedSince(sinceTick)
                        | block.privatelyChangedSince(visibility.cluster(watch), slots & owned[clusterId], sinceTick));
    }

    /** What the private fields add to the digest of a view's values. */
    long digestCorrection(ClusterVisibility visibility) {
        long sum = 0;
        for (int i = 0; i < clusterCount(); i++) {
            int watch = watch(i, visibility);
            long slots = watch < 0 ? 0 : owned[visibility.clusterId(watch)] & visibility.known(watch);
            if (slots != 0) {
                Block block = blocks.of(visibility.clusterId(watch));
                sum += block.sumOwnersHashes(visibility.cluster(watch), slots) - block.sumHashes(slots);
            }
        }
        return sum;
    }

    private void mark(long key, boolean isTransfer) {
        int place = store.keys().placeOf(key);
        if (place == KeyTable.NOWHERE) {
            return;
        }
        Cluster cluster = store.clusterAt(place);
        int slot = EntityStore.slotAt(place);
        if (format.layout(cluster.type(slot)).ownerFields() == 0) {
            return;
        }
        if (cluster.id() >= owned.length) {
            owned = Arrays.copyOf(owned, 2 * cluster.id() + 1);
            transferred = Arrays.copyOf(transferred, owned.length);
        }
        if (of(cluster.id()) == 0) {
            clusterIds.add(cluster.id());
        }
        (isTransfer ? transferred : owned)[cluster.id()] |= 1L << slot;
    }
}
