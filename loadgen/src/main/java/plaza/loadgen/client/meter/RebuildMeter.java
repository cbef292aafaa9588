package plaza.loadgen.client.meter;

import org.jspecify.annotations.Nullable;
import plaza.engine.client.DropReason;
import plaza.engine.client.Frame;
import plaza.engine.rules.FullCause;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;

/** Counts a client's rebuilds, once for each epoch, and times them and its joins. */
final class RebuildMeter {
    private final CohortRecorder ledger;
    private final Span join;
    private final Span rebuild;
    private @Nullable RebuildReason reason;
    private long arrivedEpoch;
    private long appliedEpoch;
    private long lastStartNanos;
    private long count;

    RebuildMeter(CohortRecorder ledger) {
        this.ledger = ledger;
        join = new Span(ledger, Metric.JOIN_TIME);
        rebuild = new Span(ledger, Metric.REBUILD_TIME);
    }

    long count() {
        return count;
    }

    void joinScheduled(long atNanos) {
        join.open(atNanos);
        lastStartNanos = atNanos;
        reason = null;
    }

    void refused() {
        join.cancel();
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

    void arrived(Frame frame) {
        FullCause cause = frame.fullCause();
        if (cause == null || frame.epoch() <= arrivedEpoch) {
            return;
        }
        arrivedEpoch = frame.epoch();
        if (cause != FullCause.JOIN) {
            // The frame that says "parked" may have been lost, or still be waiting for its instant.
            RebuildReason unasked = cause == FullCause.RESUME ? RebuildReason.PARKED : RebuildReason.SERVER;
            ledger.tally.rebuild(RebuildCause.valueOf(cause.name()), reason == null ? unasked : reason);
            ledger.record(Metric.REBUILD_INTERVAL, frame.arrivedNanos() - lastStartNanos);
            lastStartNanos = frame.arrivedNanos();
            reason = null;
            count++;
        }
    }

    void applied(Frame frame, long atNanos) {
        if (frame.epoch() > appliedEpoch && frame.fullCause() != null && frame.fullCause() != FullCause.JOIN) {
            rebuild.open(atNanos);
        }
        appliedEpoch = frame.epoch();
        if (frame.entersOwed() == 0) {
            join.close(atNanos);
            rebuild.close(atNanos);
        }
    }

    void end(long nowNanos) {
        join.abandon(nowNanos);
        rebuild.abandon(nowNanos);
    }
}
