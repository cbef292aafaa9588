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
 * it until it and the viewpoint have travelled that margin between them, so most ticks test only the few near the edge.
 */
final class IncrementalWalk implements Walk {
    /** Keeps rounding in the running totals from ever delaying a retest. */
    private static final double SAFETY = 0.99;

    private final BroadQuery query;
    private final Counters counters;
    /** How far beyond the view clusters are watched, and so how far it moves between broad queries. */
    private final double skinMetres;
    /** A wider margin means more slots tested every tick, and a narrower one more retests of whole clusters. */
    private final double marginMetres;

    IncrementalWalk(Grid grid, BroadQuery query, Counters counters) {

        this.query = query;
        this.counters = counters;
        this.skinMetres = grid.cellMetres() / 12;
        this.marginMetres = grid.cellMetres() / 20;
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
        for (int watch = 0; watch < visibility.count(); watch++) {
            Cluster cluster = visibility.cluster(watch);
            double together = travelled + cluster.travelMetres();
            if (!isSettled || together >= visibility.retestAtMetres[watch]) {
                visibility.retestAtMetres[watch] = together + SAFETY * retest(view, watch, observer);
                continue;
            }
            long near = (visibility.near[watch] | cluster.arrived()) & cluster.occupied();
            if (near != 0) {
                long allowed = view.allowed(cluster, near);
                visibility.near[watch] = allowed;
                view.show(watch, (visibility.visible[watch] & ~near) | stays(observer, visibility, watch, allowed));
            }
        }
        view.travelMetres = travelled;
        view.lastX = observer.x;
        view.lastY = observer.y;
        view.isSettled = true;
        counters.add(isSettled ? Stat.INTEREST_INCREMENTAL_WALKS : Stat.INTEREST_FULL_WALKS);
    }

    /** Tests a whole cluster, and says how much travel the result is good for. */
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
        view.show(watch, safelyIn | stays(observer, visibility, watch, visibility.near[watch]));
        return marginMetres;
    }

    private static long stays(ObserverShape observer, ClusterVisibility visibility, int watch, long slots) {
        return observer.within(
                visibility.cluster(watch),
                slots,
                visibility.visible[watch],
                observer.enterMetres,
                observer.leaveMetres);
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
