package plaza.engine.internal;

import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/**
 * When ticks are due: on a fixed grid, so that lateness never adds up. A short delay is made good by running ticks
 * back to back. After a long one that would only bury the clients, so the overdue tick runs, the ones after it are
 * counted as missed, and the schedule goes on from the present.
 */
final class TickSchedule {
    private static final int MOST_TICKS_BEHIND = 4;
    /** Over a minute at 60 Hz, which is as seldom as a hidden tab asks. */
    private static final int RECENT_TICKS = 4096;

    private final long periodNanos;
    private final Histogram tickMicros = new Histogram(3);
    private final Histogram latenessMicros = new Histogram(3);
    private final long[] recentMicros = new long[RECENT_TICKS];
    private long ticksRun;
    private long dueNanos;
    private long overruns;
    private long missed;

    TickSchedule(long periodNanos) {
        this.periodNanos = periodNanos;
        this.dueNanos = periodNanos;
    }

    long dueNanos() {
        return dueNanos;
    }

    void ran(long startNanos, long tookNanos) {
        long tookMicros = Math.max(0, tookNanos / 1000);
        tickMicros.recordValue(tookMicros);
        recentMicros[(int) (ticksRun++ % RECENT_TICKS)] = tookMicros;
        latenessMicros.recordValue(Math.max(0, startNanos - dueNanos) / 1000);
        overruns += startNanos + tookNanos - dueNanos > periodNanos ? 1 : 0;
        // A stop in the middle of a tick leaves the next one overdue, and that one's frames show the delay.
        long startedBehind = (startNanos - dueNanos) / periodNanos;
        long step = startedBehind > MOST_TICKS_BEHIND ? startedBehind : 1;
        missed += step - 1;
        dueNanos += step * periodNanos;
    }

    long overruns() {
        return overruns;
    }

    long missed() {
        return missed;
    }

    Histogram tickMicros() {
        return tickMicros.copy();
    }

    long ticksRun() {
        return ticksRun;
    }

    /** How long the ticks after the first {@code count} took, or as many of them as are kept. */
    LongSummaryStatistics tickMicrosAfter(long count) {
        long oldestKept = Math.max(0, ticksRun - RECENT_TICKS);
        return LongStream.range(Math.max(count, oldestKept), ticksRun)
                .map(tick -> recentMicros[(int) (tick % RECENT_TICKS)])
                .summaryStatistics();
    }

    Histogram latenessMicros() {
        return latenessMicros.copy();
    }
}
