package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.projection.Block;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Cluster;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.options.EngineOptions;

/** {@code SharedClusterBlocks}: copies a cluster's changed records in one piece, to a session that may have them all. */
interface SharedRuns {
    static SharedRuns of(EngineOptions options, RecordFormat format, EntityStore store, Counters counters) {
        if (!options.get(EngineOptions.SHARED_CLUSTER_BLOCKS)) {
            return (visibility, watch, block, slots, body) -> false;
        }
        SharedRuns copier = (visibility, watch, block, slots, body) -> {
            Cluster cluster = visibility.cluster(watch);
            boolean mayShare = slots == block.changed()
                    && visibility.pending(watch).owed == 0
                    && (cluster.arrived() | cluster.departed()) == 0;
            if (mayShare) {
                body.wrote(block.copyRun(body.bytes, body.length), Long.bitCount(slots));
            }
            counters.add(mayShare ? Stat.SHARED_RUNS_COPIED : Stat.SHARED_RUNS_REFUSED);
            return mayShare;
        };
        return options.get(EngineOptions.VERIFY_SHARED_RUNS)
                ? new VerifiedRuns(copier, format, store, counters)
                : copier;
    }

    /** Writes this tick's changes of these slots, for which the body has room, or returns false. */
    boolean copy(ClusterVisibility visibility, int watch, Block block, long slots, FrameBody body);
}
