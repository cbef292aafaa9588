package plaza.engine.internal.store;

import plaza.engine.catalog.EntityType;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.collections.LongHeap;
import plaza.engine.rules.Keys;

/** Finds the entities around a point, in an order that does not depend on the size of a cell. */
public final class NearbyQuery {
    private static final long[] NONE = {};

    private final EntityStore store;
    private final Bits clusterIds = new Bits();
    private final LongHeap byDistance = new LongHeap();

    public NearbyQuery(EntityStore store) {
        this.store = store;
    }

    /** The keys within the radius, nearest first, of these types or with none of any. */
    public long[] find(RoomGrid room, double x, double y, double radius, EntityType[] types) {
        store.rehomeStrays();
        room.query(x, y, radius, clusterIds);
        int count = 0;
        for (int id = clusterIds.next(0); id >= 0; id = clusterIds.next(id + 1)) {
            Cluster cluster = store.grid().cluster(id);
            for (long rest = cluster.occupied; rest != 0; rest &= rest - 1) {
                int slot = Long.numberOfTrailingZeros(rest);
                double squared = cluster.distanceSquared(slot, x, y);
                if (squared <= radius * radius && isAmong(store.typeAt(cluster, slot), types)) {
                    // Numbers that are not negative sort as their bits do. The index takes the place of the last few.
                    byDistance.add((Double.doubleToRawLongBits(squared) & -1L << Keys.MAX_INDEX_BITS)
                            | Keys.index(cluster.key(slot)));
                    count++;
                }
            }
        }
        clusterIds.clear();
        long[] keys = count == 0 ? NONE : new long[count];
        for (int i = 0; i < count; i++) {
            keys[i] = store.keys().keyOf((int) byDistance.removeSmallest() & ((1 << Keys.MAX_INDEX_BITS) - 1));
        }
        return keys;
    }

    private static boolean isAmong(EntityType type, EntityType[] types) {
        for (EntityType each : types) {
            if (each.equals(type)) {
                return true;
            }
        }
        return types.length == 0;
    }
}
