package plaza.engine.internal.interest;

import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.store.RoomGrid;
import plaza.engine.internal.support.collections.Bits;

/** {@code CellKeyedInterest}: the spheres of one cell share one wider query, from which each keeps what is near it. */
final class CellKeyedQuery extends BroadQuery {
    private static final double NOT_ASKED = -1;

    private final Grid grid;
    private final Bits shared = new Bits();
    private final double halfDiagonal;
    private boolean isShared;
    private double centreX;
    private double centreY;
    private double sharedRadius;

    CellKeyedQuery(Grid grid, Counters counters) {
        super(counters);
        this.grid = grid;
        halfDiagonal = grid.cellMetres() * 0.7072;
    }

    @Override
    void beginGroup(int cell, int size) {
        isShared = size > 1;
        centreX = grid.centreX(cell);
        centreY = grid.centreY(cell);
        sharedRadius = NOT_ASKED;
    }

    @Override
    void find(RoomGrid room, ObserverShape observer, double radius, Bits found) {
        double half = grid.cellMetres() / 2;
        if (!isShared
                || !observer.isSphere()
                || Math.abs(observer.x - centreX) > half
                || Math.abs(observer.y - centreY) > half) {
            super.find(room, observer, radius, found);
            return;
        }
        if (radius > sharedRadius) {
            sharedRadius = radius;
            shared.clear();
            room.query(centreX, centreY, radius + halfDiagonal, shared);
        }
        counters.add(Stat.BROAD_QUERIES_SHARED);
        for (int id = shared.next(0); id >= 0; id = shared.next(id + 1)) {
            if (grid.cluster(id).nearestSquared(observer.x, observer.y) <= radius * radius) {
                found.set(id);
            }
        }
    }
}
