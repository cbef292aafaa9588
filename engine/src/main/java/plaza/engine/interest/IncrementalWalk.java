package plaza.engine.interest;

import static java.util.Objects.requireNonNull;

import java.util.List;
import plaza.engine.collect.Bits;
import plaza.engine.stats.Counters;
import plaza.engine.stats.Stat;
import plaza.engine.world.Cluster;
import plaza.engine.world.Grid;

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
        Sight sight = requireNonNull(view.soleSphere);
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
        Sight sight = requireNonNull(view.soleSphere);
        boolean isSettled = view.isSettled;
        double travelled = isSettled ? view.travelMetres + distance(sight, view.lastX, view.lastY) : 0;
        for (int i = 0; i < view.watchCount(); i++) {
            Watch watch = view.watch(i);
            Cluster cluster = watch.cluster;
            double together = travelled + cluster.travelMetres();
            if (!isSettled || together >= watch.retestAtMetres) {
                watch.retestAtMetres = together + SAFETY * retest(view, watch, sight);
                continue;
            }
            long near = (watch.near | cluster.arrived()) & cluster.occupied();
            if (near != 0) {
                watch.near = near;
                view.show(watch, (watch.visible & ~near) | stays(sight, watch, near));
            }
        }
        view.travelMetres = travelled;
        view.lastX = sight.x;
        view.lastY = sight.y;
        view.isSettled = true;
        counters.add(isSettled ? Stat.INTEREST_INCREMENTAL_WALKS : Stat.INTEREST_FULL_WALKS);
    }

    /** Tests a whole cluster, and says how much travel the result is good for. */
    private double retest(View view, Watch watch, Sight sight) {
        Cluster cluster = watch.cluster;
        watch.near = 0;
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
        long hidden = cluster.occupied() & ~watch.visible;
        long safelyIn = sight.leaveMetres > marginMetres
                ? sight.within(cluster, watch.visible, sight.leaveMetres - marginMetres)
                : 0;
        watch.near = (watch.visible & ~safelyIn) | sight.within(cluster, hidden, sight.enterMetres + marginMetres);
        view.show(watch, safelyIn | stays(sight, watch, watch.near));
        return marginMetres;
    }

    private static long stays(Sight sight, Watch watch, long slots) {
        return sight.within(watch.cluster, slots & watch.visible, sight.leaveMetres)
                | sight.within(watch.cluster, slots & ~watch.visible, sight.enterMetres);
    }

    private boolean hasClusterOpenedNear(View view, double radius) {
        List<Cluster> opened = grid.opened();
        if (opened.size() > view.watchCount() + 8) {
            return true; // A query is cheaper than looking at them all.
        }
        for (int i = 0; i < opened.size(); i++) {
            if (opened.get(i).nearestSquared(view.queriedX, view.queriedY) <= radius * radius) {
                return true;
            }
        }
        return false;
    }

    private static double distance(Sight sight, double x, double y) {
        return Math.sqrt((sight.x - x) * (sight.x - x) + (sight.y - y) * (sight.y - y));
    }
}
