package plaza.engine.interest;

import plaza.engine.collect.Bits;
import plaza.engine.options.EngineOptions;
import plaza.engine.stats.Counters;
import plaza.engine.stats.Stat;

/** {@code SparseTopology}: whether a stage looks at each watched cluster, or first asks the tick's table of changes. */
public interface Topology {
    static Topology of(EngineOptions options, Counters counters) {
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
