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

    private final Grid grid;
    private final BroadQuery query;
    private final Counters counters;
    /** How far beyond the view clusters are watched, and so how far it moves between broad queries. */
    private final double skinMetres;
    /** A wider margin means more slots tested every tick, and a narrower one more retests of whole clusters. */
    private final double marginMetres;

    IncrementalWalk(Grid grid, BroadQuery query, Counters counters) {
        this.grid = grid;
        this.query = query;
        this.counters = counters;
        this.skinMetres = grid.cellMetres() / 12;
        this.marginMetres = grid.cellMetres() / 20;
    }

    @Override
    public boolean findClusters(View view, double reachMetres, Bits found) {
        ObserverShape sight = requireNonNull(view.soleSphere);
        double radius = sight.leaveMetres + skinMetres;
        if (view.isSettled
                && distance(sight, view.queriedX, view.queriedY) < skinMetres * SAFETY
                && !hasClusterOpenedNear(view, radius)) {
            return false;
        }
        view.queriedX = sight.x;
        view.queriedY = sight.y;
        query.find(sight, radius, found);
        return true;
    }

    @Override
    public void filter(View view, double reachMetres) {
        ObserverShape sight = requireNonNull(view.soleSphere);
        boolean isSettled = view.isSettled;
        double travelled = isSettled ? view.travelMetres + distance(sight, view.lastX, view.lastY) : 0;
        ClusterVisibility watches = view.watches();
        for (int watch = 0; watch < watches.count(); watch++) {
            Cluster cluster = watches.cluster(watch);
            double together = travelled + cluster.travelMetres();
            if (!isSettled || together >= watches.retestAtMetres[watch]) {
                watches.retestAtMetres[watch] = together + SAFETY * retest(view, watch, sight);
                continue;
            }
            long near = (watches.near[watch] | cluster.arrived()) & cluster.occupied();
            if (near != 0) {
                watches.near[watch] = near;
                view.show(watch, (watches.visible[watch] & ~near) | stays(sight, watches, watch, near));
            }
        }
        view.travelMetres = travelled;
        view.lastX = sight.x;
        view.lastY = sight.y;
        view.isSettled = true;
        counters.add(isSettled ? Stat.INTEREST_INCREMENTAL_WALKS : Stat.INTEREST_FULL_WALKS);
    }

    /** Tests a whole cluster, and says how much travel the result is good for. */
    private double retest(View view, int watch, ObserverShape sight) {
        ClusterVisibility watches = view.watches();
        Cluster cluster = watches.cluster(watch);
        watches.near[watch] = 0;
        double outsideBy = Math.sqrt(cluster.nearestSquared(sight.x, sight.y)) - sight.leaveMetres;
        if (outsideBy > marginMetres) {
            view.show(watch, 0);
            return outsideBy;
        }
        double insideBy = sight.enterMetres - Math.sqrt(cluster.furthestSquared(sight.x, sight.y));
        if (insideBy > marginMetres) {
            view.show(watch, cluster.occupied());
            return insideBy;
        }
        long visible = watches.visible[watch];
        long inside = sight.within(
                cluster,
                cluster.occupied(),
                visible,
                sight.enterMetres + marginMetres,
                Math.max(0, sight.leaveMetres - marginMetres));
        long safelyIn = sight.leaveMetres > marginMetres ? inside & visible : 0;
        watches.near[watch] = (visible & ~safelyIn) | (inside & ~visible);
        view.show(watch, safelyIn | stays(sight, watches, watch, watches.near[watch]));
        return marginMetres;
    }

    private static long stays(ObserverShape sight, ClusterVisibility watches, int watch, long slots) {
        return sight.within(
                watches.cluster(watch), slots, watches.visible[watch], sight.enterMetres, sight.leaveMetres);
    }

    private boolean hasClusterOpenedNear(View view, double radius) {
        List<Cluster> opened = grid.opened();
        if (opened.size() > view.watches().count() + 8) {
            return true; // A query is cheaper than looking at them all.
        }
        for (int i = 0; i < opened.size(); i++) {
            if (opened.get(i).nearestSquared(view.queriedX, view.queriedY) <= radius * radius) {
                return true;
            }
        }
        return false;
    }

    private static double distance(ObserverShape sight, double x, double y) {
        return Math.sqrt((sight.x - x) * (sight.x - x) + (sight.y - y) * (sight.y - y));
    }
}
