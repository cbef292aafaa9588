package plaza.engine.internal.frame;

import java.util.ArrayList;
import java.util.List;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.support.CacheWarmer;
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
    /** Every session, with neighbours together. They read the same blocks, and so find those in the cache. */
    private final List<Recipient> byPlace = new ArrayList<>();

    /** The sessions that are being served, in the order of assembly. */
    private List<? extends Recipient> work = byPlace;

    private final CacheWarmer warmer = new CacheWarmer();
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

    /** Hands frames over in this order while the pool is ample, so that each client's are evenly spaced. */
    public void run(List<? extends Recipient> recipients, StageExecutor executor) {
        if (isPoolAmple(recipients)) {
            orderByPlace(recipients);
            serve(byPlace, executor);
            handOver(recipients);
        } else {
            runInWaves(recipients, executor);
        }
    }

    /** Parked sessions have no place, and go last. */
    private void orderByPlace(List<? extends Recipient> recipients) {
        byPlace.clear();
        for (int i = 0; i < recipients.size(); i++) {
            byPlace.add(recipients.get(i));
        }
        int end = recipients.size();
        for (int i = 0; i < recipients.size(); i++) {
            int place = recipients.get(i).replica().view.place();
            byPlace.set(place >= 0 ? place : --end, recipients.get(i));
        }
    }

    private void runInWaves(List<? extends Recipient> recipients, StageExecutor executor) {
        int count = recipients.size();
        long free = sources.pool().freeBytes();
        int first = (int) (sources.store().tick() * ROTATION_STRIDE % count);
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

    private boolean isPoolAmple(List<? extends Recipient> recipients) {
        long free = sources.pool().freeBytes();
        long largest = FramePool.costOf(limits.frameBytes());
        // Sessions are looked at only until the rest would fit whatever their frames, which is mostly at once.
        for (int left = recipients.size(); free >= 0 && free < left * largest; left--) {
            free -= mostBytes(recipients.get(left - 1).replica());
        }
        return free >= 0;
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
        serve(wave, executor);
        handOver(wave);
        wave.clear();
    }

    private void serve(List<? extends Recipient> recipients, StageExecutor executor) {
        work = recipients;
        // DynamicFrameScheduling: small chunks off the executor's shared cursor, or one fixed slice for each worker.
        chunkSize =
                isDynamic ? SESSIONS_PER_CHUNK : Math.max(1, (work.size() + assemblers.length - 1) / assemblers.length);
        int chunks = (work.size() + chunkSize - 1) / chunkSize;
        assemblers[0].counters().add(isDynamic ? Stat.FRAME_CHUNKS_DYNAMIC : Stat.FRAME_CHUNKS_FIXED, chunks);
        executor.run(chunks, stage);
    }

    private static void handOver(List<? extends Recipient> recipients) {
        for (int i = 0; i < recipients.size(); i++) {
            recipients.get(i).handOver();
        }
    }

    private void serveChunk(int worker, int chunk) {
        int first = chunk * chunkSize;
        int end = Math.min(work.size(), first + chunkSize);
        long sum = 0;
        for (int i = first; i < end; i++) {
            sum += work.get(i).warm();
        }
        warmer.keep(sum);
        for (int i = first; i < end; i++) {
            work.get(i).serve(assemblers[worker], true);
        }
    }
}
