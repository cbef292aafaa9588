package plaza.engine.internal.interest;

import java.util.List;
import java.util.function.LongSupplier;
import plaza.engine.catalog.Space;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.workers.StageExecutor;
import plaza.engine.options.EngineOptions;

/** The first stage of the tick: brings every view up to date, and finds the clusters that somebody watches. */
public final class InterestStage {
    private final EntityStore store;
    private final Counters counters;
    private final CellGroups groups;
    private final ViewRangeLimit rangeLimit;
    private final ViewUpdater[] updaters;
    private final StageExecutor.Stage stage = this::updateChunk;
    private final Bits watched = new Bits();
    private int watchedCount;

    /** Takes one set of counters for each worker. The first is the tick thread's. */
    public InterestStage(
            EntityStore store,
            Space space,
            EngineOptions options,
            LongSupplier stopwatchNanos,
            List<Counters> counters) {
        this.store = store;
        this.counters = counters.get(0);
        groups = new CellGroups(store, options, this.counters);
        rangeLimit = new ViewRangeLimit(space);
        updaters = counters.stream()
                .map(each -> new ViewUpdater(store, options, stopwatchNanos, each))
                .toArray(ViewUpdater[]::new);
    }

    /** Updates the views, narrowing them until they watch at most {@code mostWatched} clusters. */
    public void run(List<View> views, long mostWatched, StageExecutor executor) {

        groups.regroup(views);
        rangeLimit.relax(store.tick(), watchedCount < mostWatched / 2);
        updateAll(executor);
        while (watchedCount > mostWatched) {
            rangeLimit.narrow();
            updateAll(executor);
        }
        counters.add(Stat.VIEWS_NARROWED, isNarrowed() ? 1 : 0);
    }

    /** The ids of the clusters in which some view sees something. */
    public Bits watched() {
        return watched;
    }

    public int watchedCount() {
        return watchedCount;
    }

    /** Whether the state pool limits how far sessions see. */
    public boolean isNarrowed() {
        return rangeLimit.isLimited();
    }

    private void updateAll(StageExecutor executor) {
        executor.run(groups.chunkCount(), stage);
        watched.clear();
        for (ViewUpdater updater : updaters) {
            watched.takeAll(updater.watched);
        }
        watchedCount = watched.count();
    }

    private void updateChunk(int worker, int chunk) {
        groups.update(chunk, updaters[worker], rangeLimit.metres());
    }
}
