package plaza.engine.internal.interest;

import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.support.collections.Bits;

/** Finds the clusters near an observer, by asking the grid. */
class BroadQuery {
    final Grid grid;
    final Counters counters;

    BroadQuery(Grid grid, Counters counters) {
        this.grid = grid;
        this.counters = counters;
    }

    /** Says that the next views have their viewpoints in this cell, and how many they are. */
    void beginGroup(int cell, int size) {}

    void find(ObserverShape observer, double radius, Bits found) {
        counters.add(Stat.BROAD_QUERIES_DIRECT);
        grid.query(observer.x, observer.y, radius, found);
    }
}
