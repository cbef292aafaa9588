package plaza.loadgen.client.protocol.websocket;

import plaza.engine.internal.capture.EventKind;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.client.meter.ClientMeter;
import plaza.loadgen.client.meter.ServedTimeMeter.Wait;
import plaza.loadgen.client.meter.Span;
import plaza.loadgen.client.recording.MessageRecorder;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.spec.workload.Impairment;

/**
 * Adds the figures of messages to those that every protocol has. A server may have nothing to say, so a client counts as
 * served while it has a session, unless a ping goes unanswered.
 */
public final class MessageMeter extends ClientMeter {
    private static final long NEVER = Long.MAX_VALUE;

    /** Browsers send no pings, so a client sends one only after it has heard nothing for this long. */
    private static final long QUIET_NANOS = 2_000_000_000L;

    /** A server that takes longer over a ping is serving nobody. */
    private static final long LATE_PONG_NANOS = 1_000_000_000;

    /** After this many messages, a long silence is a gap that has not ended, and not a server with nothing to say. */
    private static final int STREAM_MESSAGES = 10;

    /** Stands for the time between messages until two have come. */
    private static final long USUAL_GAP_NANOS = 50_000_000;

    private final Span gap = new Span(cohort, Metric.MESSAGE_GAP);
    private final Span rebuild = new Span(cohort, Metric.REBUILD_TIME);
    private final ClientFigures figures;
    private final MessageRecorder recorder;
    private long sessionCount;
    private boolean isOpen;
    private long openedNanos;
    private long messagesSinceOpened;
    private long messageNanos;
    private long heardNanos;
    private long pingedNanos = NEVER;
    private long lostNanos = NEVER;

    MessageMeter(int id, ClientFigures figures, Impairment link) {
        super(id, figures.cohort(), link);
        this.figures = figures;
        recorder = figures.recorder();
    }

    /** For a figure that the recorded messages do not give again. */
    public ClientFigures figures() {
        return figures;
    }

    /** Counts what a message has done, and will do again in a replay. */
    public void countDecoded(Counter counter, long amount) {
        cohort.count(counter, amount);
    }

    /** The client has lost the connection that kept its mirror, and tries for another. */
    public void onRebuildStarted(long nowNanos) {
        recorder.event(EventKind.REBUILDING, nowNanos);
        rebuild.open(nowNanos);
    }

    /** The server has sent a mirror's whole state again. */
    public void onRebuild(long nowNanos) {
        rebuild.close(nowNanos);
        cohort.count(Counter.REBUILDS, 1);
        rebuildCount++;
    }

    /** A mirror has turned out to be wrong. */
    public void onDivergence() {
        cohort.count(Counter.DIVERGENCES, 1);
        divergenceCount++;
    }

    @Override
    public void onLeave(long nowNanos) {
        if (isPresent()) {
            endSession(nowNanos);
            endOutage(nowNanos);
            rebuild.abandon(nowNanos);
        }
        super.onLeave(nowNanos);
    }

    void onJoined(long nowNanos) {
        recorder.event(EventKind.ADMITTED, nowNanos);
        onAdmitted(++sessionCount, nowNanos);
        joinTime.close(nowNanos);
        served.arrived(nowNanos);
        endOutage(nowNanos);
        served.applied(false, nowNanos);
        isOpen = true;
        openedNanos = nowNanos;
        heardNanos = nowNanos;
        messagesSinceOpened = 0;
    }

    /** Anything has come, be it only a pong. */
    void onHeard(long nowNanos) {
        if (isOpen) {
            served.arrived(nowNanos);
            endPing(nowNanos);
            served.applied(false, nowNanos);
            heardNanos = nowNanos;
        }
    }

    /** A heartbeat adds only its bytes. */
    void onReceived(int sizeBytes, boolean isHeartbeat, long nowNanos) {
        cohort.count(Counter.BYTES, sizeBytes);
        if (!isHeartbeat) {
            cohort.count(Counter.MESSAGES, 1);
            messagesSinceOpened++;
            messageNanos = nowNanos;
            gap.close(nowNanos);
            gap.open(nowNanos);
        }
    }

    void onSent(int sizeBytes, boolean isMessage) {
        cohort.count(Counter.MESSAGES_SENT, isMessage ? 1 : 0);
        cohort.count(Counter.BYTES_SENT, sizeBytes);
    }

    long pingDueNanos() {
        return isOpen && pingedNanos == NEVER ? heardNanos + QUIET_NANOS : NEVER;
    }

    void onPing(long nowNanos) {
        recorder.event(EventKind.PING, nowNanos);
        pingedNanos = nowNanos;
    }

    long meanGapNanos() {
        return messagesSinceOpened < 2
                ? USUAL_GAP_NANOS
                : Math.max(1, (heardNanos - openedNanos) / messagesSinceOpened);
    }

    boolean hasBeenOpenFor(long nanos, long nowNanos) {
        return isOpen && nowNanos - openedNanos >= nanos;
    }

    void onEnded(int code, String reason, boolean isRefusal, long nowNanos) {
        recorder.closed(code, reason, isRefusal, nowNanos);
        endSession(nowNanos);
        onClosed(code, reason, nowNanos);
        if (isRefusal) {
            onShutOut();
        }
    }

    /** The server has closed the connection in place of admitting the client, which will not try again. */
    void onTurnedAway(long nowNanos) {
        recorder.event(EventKind.TURNED_AWAY, nowNanos);
        onShutOut();
    }

    private void endSession(long nowNanos) {
        boolean hasStreamStopped = messagesSinceOpened >= STREAM_MESSAGES && nowNanos - messageNanos > QUIET_NANOS;
        if (isPongLate(nowNanos) || hasStreamStopped) {
            gap.abandon(nowNanos);
        }
        gap.cancel();
        endPing(nowNanos);
        lostNanos = isOpen ? nowNanos : lostNanos;
        isOpen = false;
    }

    private void endPing(long nowNanos) {
        if (isPongLate(nowNanos)) {
            served.waited(pingedNanos, nowNanos, Wait.MISSING_FRAMES);
        }
        pingedNanos = NEVER;
    }

    private boolean isPongLate(long nowNanos) {
        return pingedNanos < nowNanos - LATE_PONG_NANOS;
    }

    private void endOutage(long nowNanos) {
        if (lostNanos != NEVER) {
            served.waited(lostNanos, nowNanos, Wait.MISSING_FRAMES);
            lostNanos = NEVER;
        }
    }
}
