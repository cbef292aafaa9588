package plaza.loadgen.client.protocol.plaza;

import plaza.engine.client.ClockOffset;
import plaza.engine.client.Frame;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.meter.Span;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;

/** What one connection's frames show as they arrive: their latency, their gaps and the enter backlog. */
final class ArrivalMeter {
    /** Bounds the work that one nonsensical stamp can cause. */
    private static final long MAX_MISSED_TICKS = 20_000;

    private final CohortRecorder cohort;
    private final ClockOffset clock;
    private final long tickPeriodNanos;
    /** Timed by the frames' own stamps, so that it is a whole number of ticks. */
    private final Span backlog;

    private final LossDetector losses = new LossDetector();
    private long newestSequence = -1;
    private long newestTick = -1;
    private long newestScheduledNanos;
    private long newestArrivedNanos;

    ArrivalMeter(CohortRecorder cohort, ClockOffset clock, long tickPeriodNanos) {
        this.cohort = cohort;
        this.clock = clock;
        this.tickPeriodNanos = tickPeriodNanos;
        backlog = new Span(cohort, Metric.ENTER_BACKLOG);
    }

    void arrived(Frame frame) {
        long latency = frame.arrivedNanos() - clock.toLocalNanos(frame.scheduledNanos());
        cohort.record(Metric.FRAME_LATENCY, latency);
        cohort.count(Counter.LOST_FRAMES, losses.arrived(frame.sequence()));
        if (frame.entersOwed() > 0) {
            cohort.tally().record(Metric.ENTER_BACKLOG_DEPTH, frame.entersOwed());
        }
        if (frame.sequence() < newestSequence) {
            return;
        }
        if (frame.tick() == newestTick + 1) {
            recordMissedTicks(frame, latency);
        }
        if (frame.entersOwed() > 0) {
            backlog.open(frame.scheduledNanos());
        } else if (!frame.isParked()) {
            backlog.close(frame.scheduledNanos());
        }
        newestSequence = frame.sequence();
        newestTick = frame.tick();
        newestScheduledNanos = frame.scheduledNanos();
        newestArrivedNanos = frame.arrivedNanos();
    }

    /**
     * A generator that is held up delays every frame that comes meanwhile. So its lag gets a sample for each tick too,
     * and weighs in its own percentiles as it does in those of the frames.
     */
    void lagged(long lagNanos) {
        for (long missed = 1; missed * tickPeriodNanos < lagNanos && missed < MAX_MISSED_TICKS; missed++) {
            cohort.record(Metric.GENERATOR_LAG, lagNanos - missed * tickPeriodNanos);
        }
    }

    void end(long nowNanos) {
        backlog.abandon(newestScheduledNanos + nowNanos - newestArrivedNanos);
        cohort.count(Counter.LOST_FRAMES, losses.open());
    }

    /**
     * A server that falls far behind leaves ticks out. Players waited through each of them, so each gets a sample, or
     * a stop of seconds would be one frame among hundreds and vanish from the percentiles.
     */
    private void recordMissedTicks(Frame frame, long latency) {
        long periods = (frame.scheduledNanos() - newestScheduledNanos + tickPeriodNanos / 2) / tickPeriodNanos;
        for (long missed = 1; missed < Math.min(periods, MAX_MISSED_TICKS); missed++) {
            cohort.record(Metric.FRAME_LATENCY, latency + missed * tickPeriodNanos);
        }
    }
}
