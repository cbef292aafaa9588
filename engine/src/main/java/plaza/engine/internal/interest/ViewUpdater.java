package plaza.engine.internal.interest;

import java.util.function.LongSupplier;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.store.Grid;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.collections.LongHeap;
import plaza.engine.internal.wire.Runs;
import plaza.engine.options.EngineOptions;

/** One worker's share of the interest stage, and its scratch space. */
final class ViewUpdater {
    final BroadQuery query;
    final Bits watched = new Bits();

    private final Grid grid;
    private final Counters counters;
    private final ClusterMigrations migrations;
    private final PhaseTimer timer;
    private final Walk fullWalk;
    private final Walk sphereWalk;
    private final int mostKnown;
    private final Bits found = new Bits();
    private final LongHeap byDistance = new LongHeap();

    ViewUpdater(EntityStore store, EngineOptions options, LongSupplier stopwatchNanos, Counters counters) {
        this.grid = store.grid();
        this.counters = counters;
        query = options.get(EngineOptions.CELL_KEYED_INTEREST)
                ? new CellKeyedQuery(grid, counters)
                : new BroadQuery(counters);
        migrations = new ClusterMigrations(store, ClusterScan.of(options, counters));
        timer = PhaseTimer.of(options, stopwatchNanos, counters);
        fullWalk = new FullWalk(query, counters);
        sphereWalk =
                options.get(EngineOptions.INCREMENTAL_INTEREST) ? new IncrementalWalk(grid, query, counters) : fullWalk;
        mostKnown = Math.min(options.get(EngineOptions.KNOWN_ENTITIES_PER_SESSION), Runs.MAX_COUNT);
    }

    void update(View view, double rangeMetres) {
        Walk walk = view.soleSphere != null && rangeMetres > view.soleSphere.leaveMetres ? sphereWalk : fullWalk;
        timer.start();
        boolean hasNewClusters = walk.findClusters(view, rangeMetres, found);
        timer.lap(Stat.INTEREST_BROAD_NANOS);

        migrations.lift(view);
        if (hasNewClusters) {
            view.watchOnly(found, grid);
            found.clear();
        }
        migrations.land(view);
        timer.lap(Stat.INTEREST_ASSEMBLY_NANOS);

        walk.filter(view, rangeMetres);
        view.isCapped = (long) view.visibility().count() * Cluster.SLOTS > mostKnown && view.countVisible() > mostKnown;
        if (view.isCapped) {
            keepNearest(view);
        }
        timer.lap(Stat.INTEREST_NARROW_NANOS);

        view.tally(watched);
        timer.lap(Stat.INTEREST_ASSEMBLY_NANOS);
    }

    private void keepNearest(View view) {
        // An unsettled view has no use for its near masks, so they collect what is kept.
        view.isSettled = false;
        ClusterVisibility visibility = view.visibility();
        for (int watch = 0; watch < visibility.count(); watch++) {
            visibility.near[watch] = 0;
            for (long rest = visibility.visible[watch]; rest != 0; rest &= rest - 1) {
                byDistance.add(view.rankByDistance(watch, Long.numberOfTrailingZeros(rest)));
            }
        }
        for (int kept = 0; kept < mostKnown; kept++) {
            long rank = byDistance.removeSmallest();
            visibility.near[View.watchOfRank(rank)] |= 1L << rank;
        }
        byDistance.clear();
        for (int watch = 0; watch < visibility.count(); watch++) {
            view.show(watch, visibility.near[watch]);
        }
        counters.add(Stat.VIEWS_CAPPED);
    }
}
