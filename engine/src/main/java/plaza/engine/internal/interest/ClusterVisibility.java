package plaza.engine.internal.interest;

import java.util.Arrays;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.support.CacheWarmer;
import plaza.engine.internal.support.collections.Bits;

/**
 * One session's standing with each cluster near it, in order of id. Every mask has a bit for each of a cluster's slots.
 *
 * <p>A watch is a place in parallel arrays. A session has left the cache by its next tick, and in this form a stage
 * loads only the columns that it reads.
 */
public final class ClusterVisibility {
    long[] visible = {};

    /** The visible slots that have been admitted to the client's mirror. */
    long[] known = {};

    /** The slots within a margin of the edge of the view. */
    long[] near = {};

    /** Those keep their side of the edge until view and cluster have travelled this far between them. */
    double[] testNearAtMetres = {};

    /** And the others until this far, which is never less. */
    double[] retestAtMetres = {};

    private int[] clusterIds = {};
    private Cluster[] clusters = {};

    /** Those past the count are spare. */
    private PendingSlots[] pending = {};

    private int count;

    ClusterVisibility() {}

    public int count() {
        return count;
    }

    public Cluster cluster(int watch) {
        return clusters[watch];
    }

    public int clusterId(int watch) {
        return clusterIds[watch];
    }

    public long known(int watch) {
        return known[watch];
    }

    /** The visible slots that the client has not been told of. */
    public long waiting(int watch) {
        return visible[watch] & ~known[watch];
    }

    public PendingSlots pending(int watch) {
        return pending[watch];
    }

    /** Notes that the client has been told of a waiting slot. */
    public void admit(int watch, int slot) {
        known[watch] |= 1L << slot;
        pending[watch].senior &= ~(1L << slot);
    }

    /** The first watch whose cluster id is not below this one, which may be the count. */
    public int firstAtOrAfter(int clusterId) {
        int found = find(clusterId);
        return found < 0 ? ~found : found;
    }

    /** The watch on a cluster, or the complement of the place where it would go. */
    public int find(int clusterId) {
        return Arrays.binarySearch(clusterIds, 0, count, clusterId);
    }

    /** Reads the columns that a frame needs, for a {@link CacheWarmer}. */
    public long warmKnown() {
        long sum = 0;
        for (int watch = 0; watch < count; watch += CacheWarmer.WORDS_PER_LINE) {
            sum += known[watch] + clusterIds[watch];
        }
        return sum;
    }

    /** The same for those that interest needs. */
    long warm() {
        long sum = warmKnown();
        for (int watch = 0; watch < count; watch += CacheWarmer.WORDS_PER_LINE) {
            sum += visible[watch]
                    + near[watch]
                    + clusters[watch].id()
                    + (long) (testNearAtMetres[watch] + retestAtMetres[watch]);
        }
        return sum;
    }

    void keepOnly(int watch, long slots) {
        if ((visible[watch] & ~slots) != 0) {
            visible[watch] &= slots;
            known[watch] &= slots;
            pending[watch].keepOnly(slots);
        }
    }

    /** Watches exactly these clusters, keeping what it has on those that it watches already. */
    void replace(Bits wanted, Grid grid) {
        int kept = 0;
        for (int watch = 0; watch < count; watch++) {
            if (wanted.get(clusterIds[watch])) {
                move(watch, kept++);
            }
        }
        count = wanted.count();
        if (count > clusterIds.length) {
            growTo(count + count / 4);
        }
        // From the top down, so that no kept watch is overwritten before it has moved.
        for (int watch = count - 1, id = Integer.MAX_VALUE; watch >= kept; watch--) {
            id = wanted.previous(id);
            if (kept > 0 && clusterIds[kept - 1] == id) {
                move(--kept, watch);
            } else {
                open(watch, grid.cluster(id));
            }
        }
    }

    private void open(int watch, Cluster cluster) {
        clusterIds[watch] = cluster.id();
        clusters[watch] = cluster;
        visible[watch] = 0;
        known[watch] = 0;
        near[watch] = 0;
        testNearAtMetres[watch] = 0;
        retestAtMetres[watch] = 0;
        pending[watch].keepOnly(0);
    }

    private void move(int from, int to) {
        if (from != to) {
            clusterIds[to] = clusterIds[from];
            clusters[to] = clusters[from];
            visible[to] = visible[from];
            known[to] = known[from];
            near[to] = near[from];
            testNearAtMetres[to] = testNearAtMetres[from];
            retestAtMetres[to] = retestAtMetres[from];
            PendingSlots spare = pending[to];
            pending[to] = pending[from];
            pending[from] = spare;
        }
    }

    private void growTo(int capacity) {
        int old = clusterIds.length;
        clusterIds = Arrays.copyOf(clusterIds, capacity);
        clusters = Arrays.copyOf(clusters, capacity);
        visible = Arrays.copyOf(visible, capacity);
        known = Arrays.copyOf(known, capacity);
        near = Arrays.copyOf(near, capacity);
        testNearAtMetres = Arrays.copyOf(testNearAtMetres, capacity);
        retestAtMetres = Arrays.copyOf(retestAtMetres, capacity);
        pending = Arrays.copyOf(pending, capacity);
        for (int watch = old; watch < capacity; watch++) {
            pending[watch] = new PendingSlots();
        }
    }
}
