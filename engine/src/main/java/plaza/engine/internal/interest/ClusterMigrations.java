package plaza.engine.internal.interest;

import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.store.KeyTable;
import plaza.engine.internal.support.collections.LongRing;

/** Carries a view's bits along with entities that change cluster, so that the client sees only a move. */
final class ClusterMigrations {
    private static final long KNOWN = 1;
    private static final long SENIOR = 2;

    private final EntityStore store;
    private final ClusterScan scan;
    /** For each visible entity that left its slot: its key, shifted up to make room for the two flags. */
    private final LongRing lifted = new LongRing();

    ClusterMigrations(EntityStore store, ClusterScan scan) {
        this.store = store;
        this.scan = scan;
    }

    /** Takes the entities that left their slots this tick out of the view. */
    void lift(View view) {
        ClusterVisibility visibility = view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            long gone = scan.visits(visibility.clusterId(watch), store.vacatedClusters())
                    ? visibility.visible[watch] & visibility.cluster(watch).departed()
                    : 0;
            for (; gone != 0; gone &= gone - 1) {
                int slot = Long.numberOfTrailingZeros(gone);
                lifted.add(visibility.cluster(watch).key(slot) << 2
                        | (visibility.known[watch] >>> slot & 1) * KNOWN
                        | (visibility.pending(watch).senior >>> slot & 1) * SENIOR);
                visibility.keepOnly(watch, ~(1L << slot));
            }
        }
    }

    /** Puts them back where they are now. One that has despawned, or is in no watched cluster, departs. */
    void land(View view) {
        ClusterVisibility visibility = view.visibility();
        while (!lifted.isEmpty()) {
            long entry = lifted.removeFirst();
            int place = store.keys().placeOf(entry >>> 2);
            int watch = place == KeyTable.NOWHERE
                    ? -1
                    : visibility.find(store.clusterAt(place).id());
            if (watch >= 0) {
                long bit = 1L << EntityStore.slotAt(place);
                visibility.visible[watch] |= bit;
                visibility.known[watch] |= (entry & KNOWN) != 0 ? bit : 0;
                visibility.pending(watch).senior |= (entry & SENIOR) != 0 ? bit : 0;
            } else if ((entry & KNOWN) != 0) {
                view.departures().add(entry >>> 2);
            }
        }
    }
}
