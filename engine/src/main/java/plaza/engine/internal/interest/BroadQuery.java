package plaza.engine.internal.interest;

import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.RoomGrid;
import plaza.engine.internal.support.collections.Bits;

/** Finds the clusters near an observer, by asking its room's grid. */
class BroadQuery {

    final Counters counters;

    BroadQuery(Counters counters) {
        this.counters = counters;
    }

    /** Says that the next views have their viewpoints in this cell of one room, and how many they are. */
    void beginGroup(int cell, int size) {}

    void find(RoomGrid room, ObserverShape observer, double radius, Bits found) {
        counters.add(Stat.BROAD_QUERIES_DIRECT);
        room.query(observer.x, observer.y, radius, found);
    }
}
