package plaza.engine.internal.frame;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.workers.StageExecutor;
import plaza.engine.internal.wire.CompactFormat;
import plaza.engine.options.EngineOptions;

/**
 * The last stage of the tick: serves every session.
 *
 * <p>Assembling a frame cannot be undone, so its memory is set aside first, for the largest that it could be. Sessions
 * go in waves of as many as the pool can cover, which is all of them unless it is short. Who is denied then depends
 * on an order that rotates by tick, and never on a race between workers.
 */
public final class FrameStage {
    /** Enough that taking a chunk costs nothing beside it, and few enough that workers finish together. */
    private static final int SESSIONS_PER_CHUNK = 32;
    /** A prime above any count of sessions, so that the starting place visits them all, in large strides. */
    private static final long ROTATION_STRIDE = 1_000_003;

    private final FrameSources sources;
    private final FrameLimits limits;
    private final FrameAssembler[] assemblers;
    private final boolean isDynamic;
    private final Runnable flush;
    private final StageExecutor.Stage stage = this::serveChunk;
    private final List<Recipient> wave = new ArrayList<>();
    /** The wave in the order of assembly. */
    private final List<Recipient> work = new ArrayList<>();

    private int chunkSize;

    /** Takes one set of counters for each worker, and what to call when frames have been handed over. */
    public FrameStage(FrameSources sources, List<Counters> counters, Runnable flush) {
        this.sources = sources;
        this.flush = flush;
        limits = FrameLimits.of(sources.options(), sources.format());
        assemblers = counters.stream()
                .map(each -> new FrameAssembler(sources, limits, each))
                .toArray(FrameAssembler[]::new);
        isDynamic = sources.options().get(EngineOptions.DYNAMIC_FRAME_SCHEDULING);
    }

    public void run(List<? extends Recipient> recipients, StageExecutor executor) {
        int count = recipients.size();
        long free = sources.pool().freeBytes();
        // While the pool is ample the order stays the same, so that each client's frames are evenly spaced.
        int first = mostBytes(recipients) <= free ? 0 : (int) (sources.store().tick() * ROTATION_STRIDE % count);
        for (int i = 0; i < count; i++) {
            Recipient recipient = recipients.get((first + i) % count);
            int cost = mostBytes(recipient.replica());
            if (cost > free && !wave.isEmpty()) {
                serveWave(executor);
                flush.run();
                free = sources.pool().freeBytes();
            }
            if (cost <= free) {
                wave.add(recipient);
                free -= cost;
            } else {
                recipient.serve(assemblers[0], false);
                recipient.handOver();
            }
        }
        serveWave(executor);
    }

    private long mostBytes(List<? extends Recipient> recipients) {
        long total = 0;
        for (int i = 0; i < recipients.size(); i++) {
            total += mostBytes(recipients.get(i).replica());
        }
        return total;
    }

    private int mostBytes(Replica replica) {
        long records = (long) replica.view.visibleCount()
                + replica.view.departures().size()
                + replica.baseline.plannedKeysAtMost();
        return FramePool.costOf((int) Math.min(
                limits.frameBytes(),
                FrameLimits.OVERHEAD_BYTES
                        + (replica.isCompact ? CompactFormat.RUN_OVERHEAD_BYTES : 0)
                        + records * sources.format().maxRecordBytes()
                        + limits.mostEventBytes(replica)));
    }

    private void serveWave(StageExecutor executor) {
        // DynamicFrameScheduling: small chunks off the executor's shared cursor, or one fixed slice for each worker.
        chunkSize =
                isDynamic ? SESSIONS_PER_CHUNK : Math.max(1, (wave.size() + assemblers.length - 1) / assemblers.length);
        int chunks = (wave.size() + chunkSize - 1) / chunkSize;
        assemblers[0].counters().add(isDynamic ? Stat.FRAME_CHUNKS_DYNAMIC : Stat.FRAME_CHUNKS_FIXED, chunks);
        orderWork();
        executor.run(chunks, stage);
        for (int i = 0; i < wave.size(); i++) {
            wave.get(i).handOver();
        }
        wave.clear();
        work.clear();
    }

    /** Neighbours read the same blocks, so serving them together finds those in the cache. */
    private void orderWork() {
        int highest = -1;
        int placed = 0;
        for (int i = 0; i < wave.size(); i++) {
            int place = wave.get(i).replica().view.place();
            highest = Math.max(highest, place);
            placed += place >= 0 ? 1 : 0;
            work.add(wave.get(i));
        }
        // A wave with only some of the views has gaps in its places, and stays as it is.
        if (highest < placed) {
            for (int i = 0; i < wave.size(); i++) {
                int place = wave.get(i).replica().view.place();
                work.set(place >= 0 ? place : placed++, wave.get(i));
            }
        }
    }

    private void serveChunk(int worker, int chunk) {
        for (int i = chunk * chunkSize; i < Math.min(wave.size(), (chunk + 1) * chunkSize); i++) {
            work.get(i).serve(assemblers[worker], true);
        }
    }
}
