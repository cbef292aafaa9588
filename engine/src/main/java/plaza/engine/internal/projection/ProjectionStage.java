package plaza.engine.internal.projection;

import java.util.Arrays;
import java.util.List;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.support.collections.Bits;
import plaza.engine.internal.support.workers.StageExecutor;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.options.EngineOptions;

/** The second stage of the tick: projects every watched cluster into its block. */
public final class ProjectionStage {
    private static final int CLUSTERS_PER_CHUNK = 32;

    private final EntityStore store;
    private final BlockPool blocks;
    private final Projector[] projectors;
    private final StageExecutor.Stage stage = this::projectChunk;
    private final Bits changedClusters = new Bits();
    private int[] watchedIds = new int[64];
    private int watchedCount;
    private boolean keepsRecords;

    /** Takes one set of counters for each worker. */
    public ProjectionStage(
            EntityStore store, BlockPool blocks, RecordFormat format, EngineOptions options, List<Counters> counters) {
        this.store = store;
        this.blocks = blocks;
        projectors = counters.stream()
                .map(each -> new Projector(format, options, each))
                .toArray(Projector[]::new);
    }

    /** Wire 2 seldom needs a plain record, so those are encoded in advance only while a session is on wire 1. */
    public void run(Bits watched, boolean hasWireOne, StageExecutor executor) {
        keepsRecords = hasWireOne;
        watchedCount = 0;
        for (int id = watched.next(0); id >= 0; id = watched.next(id + 1)) {
            if (watchedCount == watchedIds.length) {
                watchedIds = Arrays.copyOf(watchedIds, watchedCount * 2);
            }
            watchedIds[watchedCount++] = id;
        }
        blocks.provide(watchedIds, watchedCount, store.tick());
        executor.run((watchedCount + CLUSTERS_PER_CHUNK - 1) / CLUSTERS_PER_CHUNK, stage);
        changedClusters.clear();
        for (Projector projector : projectors) {
            changedClusters.takeAll(projector.changedClusters);
        }
    }

    public BlockPool blocks() {
        return blocks;
    }

    /** The tick's table of changed blocks, by cluster id. */
    public Bits changedClusters() {
        return changedClusters;
    }

    private void projectChunk(int worker, int chunk) {
        for (int i = chunk * CLUSTERS_PER_CHUNK; i < Math.min(watchedCount, (chunk + 1) * CLUSTERS_PER_CHUNK); i++) {
            int id = watchedIds[i];
            projectors[worker].project(
                    store.grid().cluster(id),
                    blocks.of(id),
                    store.tick(),
                    store.keys().indexBits(),
                    keepsRecords);
        }
    }
}
