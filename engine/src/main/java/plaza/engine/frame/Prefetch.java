package plaza.engine.frame;

import plaza.engine.interest.Watches;
import plaza.engine.options.EngineOptions;
import plaza.engine.projection.BlockPool;
import plaza.engine.stats.Counters;
import plaza.engine.stats.Stat;

/** {@code GatherPrefetch}: reads the next block while this one is copied. The JVM has no prefetch instruction. */
interface Prefetch {
    static Prefetch of(EngineOptions options, BlockPool blocks, Counters counters) {
        if (!options.get(EngineOptions.GATHER_PREFETCH)) {
            return (watches, watch) -> {};
        }
        // The sum goes somewhere, or the compiler would drop the reads.
        long[] sink = new long[1];
        return (watches, watch) -> {
            if (watch < watches.count() && watches.known(watch) != 0) {
                sink[0] += blocks.of(watches.clusterId(watch)).touch();
                counters.add(Stat.CLUSTERS_PREFETCHED);
            }
        };
    }

    void touch(Watches watches, int watch);
}
