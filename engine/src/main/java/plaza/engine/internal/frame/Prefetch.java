package plaza.engine.internal.frame;

import plaza.engine.internal.interest.ClusterVisibility;
import plaza.engine.internal.projection.BlockPool;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;

/** {@code GatherPrefetch}: reads the next block while this one is copied. The JVM has no prefetch instruction. */
interface Prefetch {
    static Prefetch of(EngineOptions options, BlockPool blocks, Counters counters) {
        if (!options.get(EngineOptions.GATHER_PREFETCH)) {
            return (visibility, watch) -> {};
        }
        // The sum goes somewhere, or the compiler would drop the reads.
        long[] sink = new long[1];
        return (visibility, watch) -> {
            if (watch < visibility.count() && visibility.known(watch) != 0) {
                sink[0] += blocks.of(visibility.clusterId(watch)).touch();
                counters.add(Stat.CLUSTERS_PREFETCHED);
            }
        };
    }

    void touch(ClusterVisibility visibility, int watch);
}
