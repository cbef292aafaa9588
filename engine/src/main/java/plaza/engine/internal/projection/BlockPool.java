package plaza.engine.internal.projection;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.collections.LongRing;
import plaza.engine.internal.wire.CompactFormat;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.options.EngineOptions;

/** Gives each watched cluster a block, within {@code StatePoolBudgetBytes}, and frees the blocks that go idle. */
public final class BlockPool {
    private final RecordFormat format;
    private final CompactFormat compactFormat;
    private final boolean hasRuns;
    private final long blockBytes;
    private final int idleTicks;
    private final Budget budget;
    private final Counters counters;
    /** The ids of the clusters that have a block. */
    private final LongRing owners = new LongRing();

    private @Nullable Block[] byCluster = new Block[64];

    public BlockPool(RecordFormat format, EngineOptions options, Consumer<String> warnings, Counters counters) {
        this.format = format;
        this.counters = counters;
        compactFormat = new CompactFormat(format);
        hasRuns = options.get(EngineOptions.SHARED_CLUSTER_BLOCKS);
        blockBytes = Block.sizeBytes(format, hasRuns);
        idleTicks = options.get(EngineOptions.IDLE_BLOCK_TICKS);
        budget = new Budget(
                EngineOptions.STATE_POOL_BUDGET_BYTES.name(),
                options.get(EngineOptions.STATE_POOL_BUDGET_BYTES),
                warnings);
    }

    public Budget budget() {
        return budget;
    }

    /** How many clusters can be watched at once. */
    public long capacity() {
        return budget.limitBytes() / blockBytes;
    }

    /** The block of a cluster that is watched this tick. */
    public Block of(int clusterId) {
        return requireNonNull(byCluster[clusterId]);
    }

    /** Makes sure that these clusters, which are within {@link #capacity}, have blocks. */
    void provide(int[] watched, int count, long tick) {
        int missing = 0;
        for (int i = 0; i < count; i++) {
            if (watched[i] >= byCluster.length) {
                byCluster = Arrays.copyOf(byCluster, watched[i] * 2);
            }
            Block block = byCluster[watched[i]];
            if (block == null) {
                missing++;
            } else {
                block.watchedTick = tick;
            }
        }
        if (owners.size() > count - missing) {
            freeIdle(tick, missing * blockBytes);
        }
        for (int i = 0; missing > 0; i++) {
            if (byCluster[watched[i]] == null) {
                Block block = new Block(format, compactFormat, hasRuns);
                block.watchedTick = tick;
                byCluster[watched[i]] = block;
                owners.add(watched[i]);
                budget.take(blockBytes);
                missing--;
            }
        }
    }

    private void freeIdle(long tick, long neededBytes) {
        for (int left = owners.size(); left > 0; left--) {
            int owner = (int) owners.removeFirst();
            long idle = tick - of(owner).watchedTick;
            if (idle > idleTicks || (idle > 0 && budget.freeBytes() < neededBytes)) {
                counters.add(idle > idleTicks ? Stat.BLOCKS_EXPIRED : Stat.BLOCKS_EVICTED);
                byCluster[owner] = null;
                budget.give(blockBytes);
            } else {
                owners.add(owner);
            }
        }
    }
}
