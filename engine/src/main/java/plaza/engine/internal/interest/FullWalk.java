package plaza.engine.internal.interest;

import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.support.collections.Bits;

/** Derives a view afresh, for any observers. */
final class FullWalk implements Walk {
    private final BroadQuery query;
    private final Counters counters;

    FullWalk(BroadQuery query, Counters counters) {
        this.query = query;
        this.counters = counters;
    }

    @Override
    public boolean findClusters(View view, double rangeMetres, Bits found) {
        for (int i = 0; rangeMetres > 0 && i < view.observers.size(); i++) {
            query.find(view.room, view.observers.get(i), view.observers.get(i).extentMetres(rangeMetres), found);
        }
        if (rangeMetres > 0) {
            view.room.queryEverywhere(found);
        }
        return true;
    }

    @Override
    public void filter(View view, double rangeMetres) {
        ClusterVisibility visibility = view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            Cluster cluster = visibility.cluster(watch);
            long visible = cluster.isEverywhere() ? cluster.occupied() : 0;
            for (int i = 0; i < view.observers.size(); i++) {
                visible |= view.observers.get(i).see(cluster, visibility.visible[watch], rangeMetres);
            }
            view.show(watch, view.allowed(cluster, visible));
        }
        view.isSettled = false;
        counters.add(Stat.INTEREST_FULL_WALKS);
    }
}
