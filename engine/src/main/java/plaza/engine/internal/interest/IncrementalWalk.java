package plaza.engine.internal.interest;

import static java.util.Objects.requireNonNull;

import java.util.List;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.support.collections.Bits;

/**
 * {@code IncrementalInterest}, for a view with one sphere. An entity that is a margin away from the edge cannot cross
 * it until it and the viewpoint have travelled that margin between them, so only the few near the edge are tested often,
 * and those only once the nearest of a cluster's could have reached it.
 */
final class IncrementalWalk implements Walk {
    /** Keeps rounding in the running totals from ever delaying a retest. */
    private static final double SAFETY = 0.99;

    private final BroadQuery query;
    private final Counters counters;
    /** How far beyond the view clusters are watched, and so how far it moves between broad queries. */
    private final double skinMetres;
    /** A wider margin means more slots that are tested often, and a narrower one more retests of whole clusters. */
    private final double marginMetres;

    private int[] dueWatches = {};

    IncrementalWalk(Grid grid, BroadQuery query, Counters counters) {

        this.query = query;
        this.counters = counters;
        this.skinMetres = grid.cellMetres() / 12;
        this.marginMetres = grid.cellMetres() / 10;
    }

    @Override
    public boolean findClusters(View view, double rangeMetres, Bits found) {
        ObserverShape observer = requireNonNull(view.soleSphere);
        double radius = observer.leaveMetres + skinMetres;
        if (view.isSettled
                && distance(observer, view.queriedX, view.queriedY) < skinMetres * SAFETY
                && !hasClusterOpenedNear(view, radius)) {
            return false;
        }
        view.queriedX = observer.x;
        view.queriedY = observer.y;
        query.find(view.room, observer, radius, found);
        return true;
    }

    @Override
    public void filter(View view, double rangeMetres) {
        ObserverShape observer = requireNonNull(view.soleSphere);
        boolean isSettled = view.isSettled;
        double travelled = isSettled ? view.travelMetres + distance(observer, view.lastX, view.lastY) : 0;
        ClusterVisibility visibility = view.visibility();
        int dueCount = findDue(visibility, isSettled ? travelled : Double.POSITIVE_INFINITY);
        for (int i = 0; i < dueCount; i++) {
            int watch = dueWatches[i];
            double together = travelled + visibility.cluster(watch).travelMetres();
            if (!isSettled || together >= visibility.retestAtMetres[watch]) {
                visibility.retestAtMetres[watch] = together + SAFETY * retest(view, watch, observer);
            } else {
                visibility.near[watch] |= visibility.cluster(watch).arrived();
            }
            double slackMetres = testNear(view, watch, observer) - (1 - SAFETY) * marginMetres;
            visibility.testNearAtMetres[watch] = Math.min(together + slackMetres, visibility.retestAtMetres[watch]);
        }
        view.travelMetres = travelled;
        view.lastX = observer.x;
        view.lastY = observer.y;
        view.isSettled = true;
        counters.add(isSettled ? Stat.INTEREST_INCREMENTAL_WALKS : Stat.INTEREST_FULL_WALKS);
    }

    /** Lists the watches that need a test, and says how many. Which do is hard to predict, so it has no branch. */
    private int findDue(ClusterVisibility visibility, double travelled) {
        if (dueWatches.length < visibility.count()) {
            dueWatches = new int[2 * visibility.count()];
        }
        int count = 0;
        for (int watch = 0; watch < visibility.count(); watch++) {
            Cluster cluster = visibility.cluster(watch);
            long isEarly =
                    Double.doubleToRawLongBits(travelled + cluster.travelMetres() - visibility.testNearAtMetres[watch])
                            >>> 63;
            long hasArrivals = (cluster.arrived() | -cluster.arrived()) >>> 63;
            dueWatches[count] = watch;
            count += (int) ((1 - isEarly) | hasArrivals);
        }
        return count;
    }

    /** Tests the slots near the edge, and says how much travel the result is good for. */
    private static double testNear(View view, int watch, ObserverShape observer) {
        ClusterVisibility visibility = view.visibility();
        Cluster cluster = visibility.cluster(watch);
        long near = visibility.near[watch] & cluster.occupied();
        long allowed = view.allowed(cluster, near);
        visibility.near[watch] = allowed;
        long visible = visibility.visible[watch];
        double enterSquared = observer.enterMetres * observer.enterMetres;
        double leaveSquared = observer.leaveMetres * observer.leaveMetres;
        long enterLimit = Double.doubleToRawLongBits(enterSquared);
        long widening = Double.doubleToRawLongBits(leaveSquared) - enterLimit;
        long beyond = 0;
        double leastGap = Double.POSITIVE_INFINITY;
        for (long rest = allowed; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            double limit = Double.longBitsToDouble(enterLimit + (widening & -(visible >>> slot & 1)));
            double gap = limit - cluster.distanceSquared(slot, observer.x, observer.y);
            beyond |= Double.doubleToRawLongBits(gap) >>> 63 << slot;
            leastGap = Math.min(leastGap, Math.abs(gap));
        }
        view.show(watch, (visible & ~near) | (allowed & ~beyond));
        // A gap between squares is the least distance where the radius is largest.
        return Math.sqrt(leaveSquared + leastGap) - observer.leaveMetres;
    }

    /** Settles the slots of a cluster that are not near the edge, and says how much travel the result is good for. */
    private double retest(View view, int watch, ObserverShape observer) {
        ClusterVisibility visibility = view.visibility();
        Cluster cluster = visibility.cluster(watch);
        visibility.near[watch] = 0;
        if (cluster.isEverywhere()) {
            view.show(watch, view.allowed(cluster, cluster.occupied()));
            return 0;
        }
        double outsideBy = Math.sqrt(cluster.nearestSquared(observer.x, observer.y)) - observer.leaveMetres;
        if (outsideBy > marginMetres) {
            view.show(watch, 0);
            return outsideBy;
        }
        long allowed = view.allowed(cluster, cluster.occupied());
        double insideBy = observer.enterMetres - Math.sqrt(cluster.furthestSquared(observer.x, observer.y));
        if (insideBy > marginMetres) {
            view.show(watch, allowed);
            return insideBy;
        }
        long visible = visibility.visible[watch] & allowed;
        long inside = observer.within(
                cluster,
                allowed,
                visible,
                observer.enterMetres + marginMetres,
                Math.max(0, observer.leaveMetres - marginMetres));
        long safelyIn = observer.leaveMetres > marginMetres ? inside & visible : 0;
        visibility.near[watch] = (visible & ~safelyIn) | (inside & ~visible);
        view.show(watch, visible);
        return marginMetres;
    }

    private static boolean hasClusterOpenedNear(View view, double radius) {
        List<Cluster> opened = view.room.opened();
        if (opened.size() > view.visibility().count() + 8) {
            return true; // A query is cheaper than looking at them all.
        }
        for (int i = 0; i < opened.size(); i++) {
            if (opened.get(i).nearestSquared(view.queriedX, view.queriedY) <= radius * radius) {
                return true;
            }
        }
        return false;
    }

    private static double distance(ObserverShape observer, double x, double y) {
        return Math.sqrt((observer.x - x) * (observer.x - x) + (observer.y - y) * (observer.y - y));
    }
}
