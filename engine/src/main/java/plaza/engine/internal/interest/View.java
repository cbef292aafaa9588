package plaza.engine.internal.interest;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.collections.LongRing;

/** What one session can see: its observers, and its {@link ClusterVisibility} on the clusters near them. */
public final class View {
    final FollowingObservers followers;
    final List<ObserverShape> sights = new ArrayList<>(1);
    /** The only observer, if that is a sphere. It is the common case, and has the fast paths. */
    @Nullable
    ObserverShape soleSphere;

    private ClusterVisibility watches = new ClusterVisibility();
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

    public View(FollowingObservers followers) {
        this.followers = followers;
    }

    /** Ends every observer. */
    public void blind() {
        List.copyOf(sights).forEach(ObserverShape::remove);
    }

    public void add(ObserverShape sight) {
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

    public ClusterVisibility watches() {
        return watches;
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
     * it clear. Its low half is {@code watch << 6 | slot}.
     */
    public long rankByDistance(int watch, int slot) {
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < sights.size(); i++) {
            ObserverShape sight = sights.get(i);
            nearest = Math.min(nearest, watches.cluster(watch).distanceSquared(slot, sight.x, sight.y));
        }
        return (long) (Float.floatToRawIntBits((float) nearest) >>> 1) << 32 | (long) watch << 6 | slot;
    }

    /** The watch that a rank names. Its slot is the rank's low six bits. */
    public static int watchOfRank(long rank) {
        return (int) rank >>> 6;
    }

    /** Makes everything visible wait again, for a rebuild. */
    public void forgetKnown() {
        for (int watch = 0; watch < watches.count(); watch++) {
            watches.known[watch] = 0;
            watches.arrears(watch).keepOnly(0);
        }
        departures.clear();
        waitingCount = visibleCount;
    }

    /** Lets go of everything but the observers. */
    public void release() {
        watches = new ClusterVisibility();
        place = -1;
        departures = new LongRing();
        visibleCount = 0;
        waitingCount = 0;
        isCapped = false;
        isSettled = false;
    }

    void remove(ObserverShape sight) {
        sights.remove(sight);
        sightsChanged();
    }

    /** Sets what is visible in a cluster. What was known there and is not visible departs. */
    void show(int watch, long visible) {
        if (visible != watches.visible[watch]) {
            for (long lost = watches.known[watch] & ~visible; lost != 0; lost &= lost - 1) {
                departures.add(watches.cluster(watch).key(Long.numberOfTrailingZeros(lost)));
            }
            watches.keepOnly(watch, visible);
            watches.visible[watch] = visible;
        }
    }

    /** Watches exactly these clusters. What was known in any other departs. */
    void watchOnly(Bits clusterIds, Grid grid) {
        for (int watch = 0; watch < watches.count(); watch++) {
            if (!clusterIds.get(watches.clusterId(watch))) {
                show(watch, 0);
            }
        }
        watches.replace(clusterIds, grid);
    }

    /** Recounts the view, and marks the clusters in which it sees anything. */
    void tally(Bits watched) {
        int visible = 0;
        int waiting = 0;
        for (int watch = 0; watch < watches.count(); watch++) {
            if (watches.visible[watch] != 0) {
                watched.set(watches.clusterId(watch));
                visible += Long.bitCount(watches.visible[watch]);
                waiting += Long.bitCount(watches.waiting(watch));
            }
        }
        visibleCount = visible;
        waitingCount = waiting;
    }

    int countVisible() {
        int count = 0;
        for (int watch = 0; watch < watches.count(); watch++) {
            count += Long.bitCount(watches.visible[watch]);
        }
        return count;
    }

    private void sightsChanged() {
        soleSphere = sights.size() == 1 && sights.get(0).isSphere() ? sights.get(0) : null;
        isSettled = false;
    }
}
