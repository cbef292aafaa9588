package plaza.engine.frame;

import plaza.engine.interest.View;
import plaza.engine.options.EngineOptions;
import plaza.engine.projection.BlockPool;
import plaza.engine.stats.Counters;
import plaza.engine.stats.Stat;

/** {@code GatherPrefetch}: reads the next block while this one is copied. The JVM has no prefetch instruction. */
interface Prefetch {
    static Prefetch of(EngineOptions options, BlockPool blocks, Counters counters) {
        if (!options.get(EngineOptions.GATHER_PREFETCH)) {
            return (view, index) -> {};
        }
        // The sum goes somewhere, or the compiler would drop the reads.
        long[] sink = new long[1];
        return (view, index) -> {
            if (index < view.watchCount() && view.watch(index).known != 0) {
                sink[0] += blocks.of(view.watch(index).clusterId()).touch();
                counters.add(Stat.CLUSTERS_PREFETCHED);
            }
        };
    }

    void touch(View view, int index);
}
