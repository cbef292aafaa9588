package plaza.engine.interest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.collect.Bits;
import plaza.engine.collect.LongRing;
import plaza.engine.world.Grid;

/** What one session can see: its observers, and a {@link Watch} on each cluster near them, in order of id. */
public final class View {
    private static final Watch[] NO_WATCHES = {};

    final Followers followers;
    final List<Sight> sights = new ArrayList<>(1);
    /** The only observer, if that is a sphere. It is the common case, and has the fast paths. */
    @Nullable
    Sight soleSphere;

    /** Those past {@link #watchCount} are spare. */
    private Watch[] watches = NO_WATCHES;

    private int watchCount;
    private LongRing departures = new LongRing();
    private int visibleCount;
    private int waitingCount;
    boolean isCapped;
    int place = -1;

    // What the incremental walk remembers, which holds only while the view is settled.
    boolean isSettled;
    double queriedX;
    double queriedY;
    double lastX;
    double lastY;
    double travelMetres;

    public View(Followers followers) {
        this.followers = followers;
    }

    /** Ends every observer. */
    public void blind() {
        List.copyOf(sights).forEach(Sight::remove);
    }

    public void add(Sight sight) {
        sights.add(sight);
        sight.joined(this);
        sightsChanged();
    }

    public int observerCount() {
        return sights.size();
    }

    /** Its place, from 0, in an order that puts neighbours together, or -1 while it is released. */
    public int place() {
        return place;
    }

    public int watchCount() {
        return watchCount;
    }

    public Watch watch(int index) {
        return watches[index];
    }

    /** The place of the first watch whose cluster id is not below this one, which may be the count. */
    public int firstAtOrAfter(int clusterId) {
        int low = 0;
        for (int high = watchCount; low < high; ) {
            int middle = (low + high) >>> 1;
            if (watches[middle].clusterId < clusterId) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The keys that the client knows and can no longer see, for the frame stage to take. */
    public LongRing departures() {
        return departures;
    }

    public int visibleCount() {
        return visibleCount;
    }

    /** How many visible entities were not known when interest last ran. */
    public int waitingCount() {
        return waitingCount;
    }

    /** Whether the view is cut to {@code KnownEntitiesPerSession}. */
    public boolean isCapped() {
        return isCapped;
    }

    /**
     * A number that sorts a slot by its distance from the nearest observer, leaving the sign bit and the one below
     * it clear. Its low half is {@code index << 6 | slot}.
     */
    public long rankByDistance(int index, int slot) {
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < sights.size(); i++) {
            Sight sight = sights.get(i);
            nearest = Math.min(nearest, watches[index].cluster.distanceSquared(slot, sight.x, sight.y));
        }
        return (long) (Float.floatToRawIntBits((float) nearest) >>> 1) << 32 | (long) index << 6 | slot;
    }

    /** The watch that a rank names. Its slot is the rank's low six bits. */
    public Watch watchOfRank(long rank) {
        return watches[(int) rank >>> 6];
    }

    /** Makes everything visible wait again, for a rebuild. */
    public void forgetKnown() {
        for (int i = 0; i < watchCount; i++) {
            long visible = watches[i].visible;
            watches[i].keepOnly(0);
            watches[i].visible = visible;
        }
        departures.clear();
        waitingCount = visibleCount;
    }

    /** Lets go of everything but the observers. */
    public void release() {
        watches = NO_WATCHES;
        place = -1;
        departures = new LongRing();
        watchCount = 0;
        visibleCount = 0;
        waitingCount = 0;
        isCapped = false;
        isSettled = false;
    }

    void remove(Sight sight) {
        sights.remove(sight);
        sightsChanged();
    }

    @Nullable
    Watch find(int clusterId) {
        int index = firstAtOrAfter(clusterId);
        return index < watchCount && watches[index].clusterId == clusterId ? watches[index] : null;
    }

    /** Sets what is visible in a cluster. What was known there and is not visible departs. */
    void show(Watch watch, long visible) {
        if (visible != watch.visible) {
            for (long lost = watch.known & ~visible; lost != 0; lost &= lost - 1) {
                departures.add(watch.cluster.key(Long.numberOfTrailingZeros(lost)));
            }
            watch.keepOnly(visible);
            watch.visible = visible;
        }
    }

    /** Watches exactly these clusters, keeping what it knows of those that it watches already. */
    void watchOnly(Bits clusterIds, Grid grid, List<Watch> scratch) {
        int kept = 0;
        for (int i = 0; i < watchCount; i++) {
            Watch watch = watches[i];
            if (clusterIds.get(watch.clusterId)) {
                watches[i] = watches[kept];
                watches[kept++] = watch;
            } else {
                show(watch, 0);
            }
        }
        watchCount = clusterIds.count();
        if (watchCount > kept) {
            addWatches(clusterIds, grid, kept, scratch);
        }
    }

    /** Recounts the view, and marks the clusters in which it sees anything. */
    void tally(Bits watched) {
        int visible = 0;
        int waiting = 0;
        for (int i = 0; i < watchCount; i++) {
            Watch watch = watches[i];
            if (watch.visible != 0) {
                watched.set(watch.clusterId);
                visible += Long.bitCount(watch.visible);
                waiting += Long.bitCount(watch.waiting());
            }
        }
        visibleCount = visible;
        waitingCount = waiting;
    }

    int countVisible() {
        int count = 0;
        for (int i = 0; i < watchCount; i++) {
            count += Long.bitCount(watches[i].visible);
        }
        return count;
    }

    private void addWatches(Bits clusterIds, Grid grid, int kept, List<Watch> merged) {
        if (watchCount > watches.length) {
            watches = Arrays.copyOf(watches, watchCount + watchCount / 4);
        }
        int nextKept = 0;
        int nextSpare = kept;
        for (int id = clusterIds.next(0); id >= 0; id = clusterIds.next(id + 1)) {
            if (nextKept < kept && watches[nextKept].clusterId == id) {
                merged.add(watches[nextKept++]);
            } else if (watches[nextSpare++] == null) {
                merged.add(new Watch(grid.cluster(id)));
            } else {
                watches[nextSpare - 1].reset(grid.cluster(id));
                merged.add(watches[nextSpare - 1]);
            }
        }
        for (int i = 0; i < watchCount; i++) {
            watches[i] = merged.get(i);
        }
        merged.clear();
    }

    private void sightsChanged() {
        soleSphere = sights.size() == 1 && sights.get(0).isSphere() ? sights.get(0) : null;
        isSettled = false;
    }
}
