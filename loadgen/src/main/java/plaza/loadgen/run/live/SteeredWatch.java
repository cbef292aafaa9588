package plaza.loadgen.run.live;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.run.Progress;
import plaza.loadgen.run.Supervisor;

/** Tells a supervisor each second how a {@link SteeredRun} is doing. */
public final class SteeredWatch {
    private SteeredWatch() {}

    /** Returns after the duration, if there is one, or when the supervisor wants to stop. */
    public static void follow(
            SteeredRun run, @Nullable Duration duration, Supervisor supervisor, LongConsumer waitNanos) {
        long totalNanos = duration == null ? Long.MAX_VALUE : duration.toNanos();
        run.takeStock();
        long startNanos = System.nanoTime();
        for (long dueNanos = 0; dueNanos < totalNanos && !supervisor.wantsStop(); ) {
            dueNanos = Math.min(totalNanos, dueNanos + TimeUnit.SECONDS.toNanos(1));
            waitNanos.accept(dueNanos - (System.nanoTime() - startNanos));
            Progress now = run.takeStock();
            supervisor.onProgress(new Progress(
                    Duration.ofNanos(dueNanos),
                    duration == null ? Duration.ZERO : duration,
                    now.sinceLast(),
                    now.states(),
                    now.paused(),
                    now.latest(),
                    now.cohorts()));
        }
    }
}
