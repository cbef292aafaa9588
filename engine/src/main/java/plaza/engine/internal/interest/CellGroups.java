package plaza.engine.internal.interest;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.options.EngineOptions;

/**
 * Orders the views by the cells of their viewpoints, and cuts that order into groups and
 * chunks. Neighbours read the same clusters, so this also keeps a worker's cache warm.
 */
final class CellGroups {
    /** Enough views that taking a chunk costs nothing beside them, and few enough that workers finish together. */
    private static final int VIEWS_PER_CHUNK = 32;

    private static final int SMALLEST_AUTOMATIC_CAP = 8;

    private final Grid grid;
    private final int configuredCap;
    private final int workers;
    private final Counters counters;

    /** Lists of views by cell, linked through {@link #nextInCell}. A view is its index plus one, so 0 ends a list. */
    private final int[] firstInCell;

    private int[] nextInCell = {};
    private final Bits cellsInUse = new Bits();

    private final List<View> ordered = new ArrayList<>();
    /** For each group: its cell in the high half, and its end in {@link #ordered} in the low. */
    private final LongRing groups = new LongRing();
    /** For each chunk: its end in {@link #groups}. */
    private final LongRing chunks = new LongRing();

    CellGroups(Grid grid, EngineOptions options, Counters counters) {
        this.grid = grid;
        this.configuredCap = options.get(EngineOptions.INTEREST_GROUP_CAP);
        this.workers = options.get(EngineOptions.WORKERS);
        this.counters = counters;
        this.firstInCell = new int[grid.cellCount()];
    }

    void regroup(List<View> views) {
        if (nextInCell.length < views.size()) {
            nextInCell = new int[views.size() * 2];
        }
        for (int i = 0; i < views.size(); i++) {
            List<ObserverShape> observers = views.get(i).observers;
            int cell = observers.isEmpty() ? 0 : grid.cellOf(observers.get(0).x, observers.get(0).y);
            cellsInUse.set(cell);
            nextInCell[i] = firstInCell[cell];
            firstInCell[cell] = i + 1;
        }
        cut(views, configuredCap > 0 ? configuredCap : Math.max(SMALLEST_AUTOMATIC_CAP, views.size() / workers));
    }

    int chunkCount() {
        return chunks.size();
    }

    void update(int chunk, ViewUpdater updater, double rangeMetres) {
        for (int group = chunk == 0 ? 0 : (int) chunks.get(chunk - 1); group < chunks.get(chunk); group++) {
            int from = group == 0 ? 0 : (int) groups.get(group - 1);
            int to = (int) groups.get(group);
            updater.query.beginGroup((int) (groups.get(group) >>> 32), to - from);
            for (int i = from; i < to; i++) {
                updater.update(ordered.get(i), rangeMetres);
            }
        }
    }

    private void cut(List<View> views, int cap) {
        ordered.clear();
        groups.clear();
        chunks.clear();
        int chunkStart = 0;
        for (int cell = cellsInUse.next(0); cell >= 0; cell = cellsInUse.next(cell + 1)) {
            for (int next = firstInCell[cell]; next != 0; ) {
                for (int size = 0; size < cap && next != 0; size++, next = nextInCell[next - 1]) {
                    views.get(next - 1).place = ordered.size();
                    ordered.add(views.get(next - 1));
                }
                groups.add((long) cell << 32 | ordered.size());
                counters.add(Stat.INTEREST_GROUPS_CUT, next == 0 ? 0 : 1);
                if (ordered.size() - chunkStart >= VIEWS_PER_CHUNK || ordered.size() == views.size()) {
                    chunks.add(groups.size());
                    chunkStart = ordered.size();
                }
            }
            firstInCell[cell] = 0;
        }
        cellsInUse.clear();
    }
}
