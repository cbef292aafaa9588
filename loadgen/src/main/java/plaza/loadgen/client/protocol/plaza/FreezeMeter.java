package plaza.loadgen.client.protocol.plaza;

import plaza.engine.client.Frame;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.meter.ServedTimeMeter;
import plaza.loadgen.report.model.Metric;

/**
 * Finds the spans in which a client that is awake has no fresh world to draw. A server sends nothing while nothing
 * changes, so a gap between frames is a freeze only as far as the next frame does not show that it was quiet.
 */
final class FreezeMeter {
    /** Players do not notice less, and a frame that a scheduler holds back is not late by more. */
    private static final long SHORTEST_NANOS = 100_000_000;

    /** Even a world in which nothing moves sends a digest of its values this often. */
    private static final long LONGEST_QUIET_NANOS = 1_000_000_000;

    private static final long NO_SEQUENCE = -2;

    private final CohortRecorder cohort;
    private final ServedTimeMeter served;
    private long tickPeriodNanos;
    private boolean hasDrawn;
    private boolean isAwake = true;

    /** Whether the client knows that it has no world: its mirror is dropped, or its connection has ended. */
    private boolean isInterrupted;

    private long drawnNanos;
    private long sequence = NO_SEQUENCE;
    private long tick;
    private long stallNumber;

    /** The last gap between frames that the world itself accounts for, which stands in where frames are missing. */
    private long usualGapNanos;

    FreezeMeter(CohortRecorder cohort, ServedTimeMeter served) {
        this.cohort = cohort;
        this.served = served;
    }

    void welcomed(long periodNanos) {
        tickPeriodNanos = periodNanos;
        usualGapNanos = periodNanos;
        sequence = NO_SEQUENCE;
        stallNumber = 0;
    }

    void applied(Frame frame, long atNanos) {
        boolean isNext = frame.sequence() == sequence + 1;
        long deniedNanos = frame.stallNumber() > stallNumber ? frame.stallNanos() : 0;
        if (isNext) {
            long quietNanos = (frame.tick() - tick) * tickPeriodNanos - deniedNanos;
            usualGapNanos = Math.max(tickPeriodNanos, Math.min(quietNanos, longestQuietNanos()));
        }
        long dueNanos = drawnNanos + usualGapNanos;
        if (hasDrawn && atNanos - dueNanos >= SHORTEST_NANOS) {
            cohort.recordSpan(Metric.FREEZE, dueNanos, atNanos, false);
            served.waited(
                    dueNanos,
                    atNanos,
                    isNext && deniedNanos == 0 ? ServedTimeMeter.Wait.LATE_FRAME : ServedTimeMeter.Wait.MISSING_FRAMES);
        }
        hasDrawn = true;
        isInterrupted = false;
        drawnNanos = atNanos;
        sequence = frame.sequence();
        tick = frame.tick();
        stallNumber = Math.max(stallNumber, frame.stallNumber());
    }

    void interrupted() {
        isInterrupted = true;
    }

    void pause(long nowNanos) {
        cutShort(nowNanos, false);
        isAwake = false;
    }

    void wake(long nowNanos) {
        if (!isAwake) {
            isAwake = true;
            drawnNanos = nowNanos;
        }
    }

    void end(long nowNanos) {
        cutShort(nowNanos, true);
        hasDrawn = false;
        isAwake = true;
    }

    /** With no next frame to tell, a gap is a freeze once it is longer than any quiet world's. */
    private void cutShort(long nowNanos, boolean isOpen) {
        long dueNanos = drawnNanos + usualGapNanos;
        long sureNanos = isInterrupted ? dueNanos : drawnNanos + longestQuietNanos();
        if (!hasDrawn || !isAwake || nowNanos - sureNanos < SHORTEST_NANOS) {
            return;
        }
        cohort.recordSpan(Metric.FREEZE, dueNanos, nowNanos, isOpen);
        served.waited(dueNanos, nowNanos, ServedTimeMeter.Wait.MISSING_FRAMES);
    }

    /** A session in the slowest rate class may wait four ticks more. */
    private long longestQuietNanos() {
        return LONGEST_QUIET_NANOS + 4 * tickPeriodNanos;
    }
}
