package plaza.engine.internal.interest;

import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.options.EngineOptions;

/** {@code SparseTopology}: whether a stage looks at each watched cluster, or first asks the tick's table of changes. */
public interface ClusterScan {
    static ClusterScan of(EngineOptions options, Counters counters) {
        if (!options.get(EngineOptions.SPARSE_TOPOLOGY)) {
            return (clusterId, changedClusters) -> true;
        }
        return (clusterId, changedClusters) -> {
            boolean isChanged = changedClusters.get(clusterId);
            counters.add(Stat.CLUSTERS_SKIPPED, isChanged ? 0 : 1);
            return isChanged;
        };
    }

    boolean visits(int clusterId, Bits changedClusters);
}
