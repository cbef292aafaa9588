package plaza.engine.internal.interest;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.support.CacheWarmer;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.options.EngineOptions;

/**
 * Orders the views by their rooms and the cells of their viewpoints, and cuts that order into groups and chunks.
 * Neighbours read the same clusters, so this also keeps a worker's cache warm.
 */
final class CellGroups {
    /** Enough views that taking a chunk costs nothing beside them, and few enough that workers finish together. */
    private static final int VIEWS_PER_CHUNK = 32;

    private static final int SMALLEST_AUTOMATIC_CAP = 8;

    private final EntityStore store;
    private final int configuredCap;
    private final int workers;
    private final Counters counters;

    private final CacheWarmer warmer = new CacheWarmer();
    private final ViewBuckets buckets = new ViewBuckets();
    private final List<View> byCell = new ArrayList<>();
    private final List<View> byRoom = new ArrayList<>();
    private List<View> ordered = byCell;
    /** For each group: its cell in the high half, and its end in {@link #ordered} in the low. */
    private final LongRing groups = new LongRing();
    /** For each chunk: its end in {@link #groups}. */
    private final LongRing chunks = new LongRing();

    CellGroups(EntityStore store, EngineOptions options, Counters counters) {
        this.store = store;
        this.configuredCap = options.get(EngineOptions.INTEREST_GROUP_CAP);
        this.workers = options.get(EngineOptions.WORKERS);
        this.counters = counters;
    }

    void regroup(List<View> views) {
        for (int i = 0; i < views.size(); i++) {
            View view = views.get(i);
            view.cell = view.observers.isEmpty()
                    ? 0
                    : store.grid().cellOf(view.observers.get(0).x, view.observers.get(0).y);
            buckets.add(view.cell);
        }
        buckets.drain(views, byCell);
        if (store.hasHadRooms()) {
            for (int i = 0; i < byCell.size(); i++) {
                buckets.add(byCell.get(i).room.id());
            }
            buckets.drain(byCell, byRoom);
            ordered = byRoom;
        }
        cut(configuredCap > 0 ? configuredCap : Math.max(SMALLEST_AUTOMATIC_CAP, views.size() / workers));
    }

    int chunkCount() {
        return chunks.size();
    }

    void update(int chunk, ViewUpdater updater, double rangeMetres) {
        warm(chunk == 0 ? 0 : endOf(chunk - 1), endOf(chunk));
        for (int group = chunk == 0 ? 0 : (int) chunks.get(chunk - 1); group < chunks.get(chunk); group++) {
            int from = group == 0 ? 0 : (int) groups.get(group - 1);
            int to = (int) groups.get(group);
            updater.query.beginGroup((int) (groups.get(group) >>> 32), to - from);
            for (int i = from; i < to; i++) {
                updater.update(ordered.get(i), rangeMetres);
            }
        }
    }

    /** The place after a chunk's last view. */
    private int endOf(int chunk) {
        return (int) groups.get((int) chunks.get(chunk) - 1);
    }

    /** The views come first, since they say where their columns are. */
    private void warm(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            View view = ordered.get(i);
            sum += view.visibility().count() + view.departures().size() + (long) (view.soleX() + view.travelMetres);
        }
        for (int i = from; i < to; i++) {
            sum += ordered.get(i).visibility().warm();
        }
        warmer.keep(sum);
    }

    private void cut(int cap) {
        groups.clear();
        chunks.clear();
        int groupStart = 0;
        int chunkStart = 0;
        for (int end = 1; end <= ordered.size(); end++) {
            View view = ordered.get(end - 1);
            view.place = end - 1;
            boolean hasNeighbourNext =
                    end < ordered.size() && ordered.get(end).cell == view.cell && ordered.get(end).room == view.room;
            if (hasNeighbourNext && end - groupStart < cap) {
                continue;
            }
            groups.add((long) view.cell << 32 | end);
            groupStart = end;
            counters.add(Stat.INTEREST_GROUPS_CUT, hasNeighbourNext ? 1 : 0);
            if (end - chunkStart >= VIEWS_PER_CHUNK || end == ordered.size()) {
                chunks.add(groups.size());
                chunkStart = end;
            }
        }
    }
}
