package plaza.engine.internal.interest;

import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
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
    public boolean findClusters(View view, double reachMetres, Bits found) {
        for (int i = 0; reachMetres > 0 && i < view.sights.size(); i++) {
            query.find(view.sights.get(i), view.sights.get(i).extentMetres(reachMetres), found);
        }
        return true;
    }

    @Override
    public void filter(View view, double reachMetres) {
        ClusterVisibility watches = view.watches();
        for (int watch = 0; watch < watches.count(); watch++) {
            long visible = 0;
            for (int i = 0; i < view.sights.size(); i++) {
                visible |= view.sights.get(i).see(watches.cluster(watch), watches.visible[watch], reachMetres);
            }
            view.show(watch, visible);
        }
        view.isSettled = false;
        counters.add(Stat.INTEREST_FULL_WALKS);
    }
}
