package plaza.loadgen.client.protocol.plaza;

import org.jspecify.annotations.Nullable;
import plaza.engine.client.DropReason;
import plaza.engine.client.Frame;
import plaza.engine.rules.FullCause;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.meter.Span;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;

/** Counts a client's rebuilds, once for each epoch, and times them. */
final class RebuildMeter {
    private final CohortRecorder cohort;
    private final Span rebuild;
    private @Nullable RebuildReason reason;
    private long arrivedEpoch;
    private long appliedEpoch;
    private long lastStartNanos;

    RebuildMeter(CohortRecorder cohort) {
        this.cohort = cohort;
        rebuild = new Span(cohort, Metric.REBUILD_TIME);
    }

    void joinScheduled(long atNanos) {
        lastStartNanos = atNanos;
        reason = null;
    }

    void welcomed(boolean isResumed) {
        arrivedEpoch = 0;
        appliedEpoch = 0;
        reason = isResumed ? RebuildReason.RECONNECT : null;
    }

    void dropped(DropReason why, long atNanos) {
        reason = RebuildReason.valueOf(why.name());
        rebuild.open(atNanos);
    }

    /** Says whether the frame begins a rebuild. */
    boolean arrived(Frame frame) {
        FullCause cause = frame.fullCause();
        if (cause == null || frame.epoch() <= arrivedEpoch) {
            return false;
        }
        arrivedEpoch = frame.epoch();
        if (cause != FullCause.JOIN) {
            // The frame that says "parked" may have been lost, or still be waiting for its instant.
            RebuildReason unasked = cause == FullCause.RESUME ? RebuildReason.PARKED : RebuildReason.SERVER;
            cohort.tally().rebuild(RebuildCause.valueOf(cause.name()), reason == null ? unasked : reason);
            cohort.record(Metric.REBUILD_INTERVAL, frame.arrivedNanos() - lastStartNanos);
            lastStartNanos = frame.arrivedNanos();
            reason = null;
        }
        return cause != FullCause.JOIN;
    }

    void applied(Frame frame, long atNanos) {
        if (frame.epoch() > appliedEpoch && frame.fullCause() != null && frame.fullCause() != FullCause.JOIN) {
            rebuild.open(atNanos);
        }
        appliedEpoch = frame.epoch();
        if (frame.entersOwed() == 0) {
            rebuild.close(atNanos);
        }
    }

    void end(long nowNanos) {
        rebuild.abandon(nowNanos);
    }
}
