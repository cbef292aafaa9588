package plaza.loadgen.client.behaviour;

import plaza.engine.internal.capture.EventKind;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.client.recording.ClientRecorder;

/** What can be done to a client of any protocol. Each action is recorded and measured as it is done. */
public record ClientControls(Protocol protocol, ClientLink link, ClientRecorder recorder) {

    public void join(long scheduledNanos, long nowNanos) {
        protocol.meter().onJoinScheduled(scheduledNanos);
        connect(scheduledNanos, nowNanos);
    }

    /** The rest of a join that the meter has been told of, after any login. */
    public void connect(long scheduledNanos, long nowNanos) {
        // A capture of messages has the join from before the login, since it holds the login's figures too.
        if (!recorder.messages().isOn()) {
            recorder.event(EventKind.JOIN, scheduledNanos, nowNanos);
        }
        protocol.start(nowNanos);
    }

    /** Takes {@code DEPART} for a leave that was scheduled, and {@code DISMISS} for any other. */
    public void leave(EventKind why, long nowNanos) {
        recorder.event(why, nowNanos);
        protocol.leave(nowNanos);
        protocol.meter().onLeave(nowNanos);
        link.pace(0);
    }

    public void setPaused(boolean isPaused, long nowNanos) {
        if (!isPaused) {
            recorder.event(EventKind.WAKE, nowNanos);
            protocol.meter().onWake(nowNanos);
            protocol.wake(nowNanos);
        } else if (!protocol.isPaused()) {
            recorder.event(EventKind.PAUSE, nowNanos);
            protocol.meter().onPause(nowNanos);
            protocol.pause(nowNanos);
        }
    }

    /** Reads this share of the frames as they come, from 1 for a healthy reader to 0 for a wedged one. */
    public void setReadShare(double share, long nowNanos) {
        pace(share == 0 ? Long.MAX_VALUE : share == 1 ? 0 : (long) (protocol.framePeriodNanos() / share), nowNanos);
    }

    /** Sets the time that reading a frame takes. A wedged client stays wedged until it leaves. */
    void pace(long frameGapNanos, long nowNanos) {
        if (!link.isWedged()) {
            recorder.event(EventKind.PACE, frameGapNanos, nowNanos);
            protocol.meter().onPace(frameGapNanos, nowNanos);
            link.pace(frameGapNanos);
        }
    }

    /** Cuts the connection without a close message, so that the client reconnects. */
    public void hangUp(long nowNanos) {
        if (protocol.state() == ClientState.OPEN) {
            recorder.event(EventKind.HANG_UP, nowNanos);
            protocol.meter().onHangUp(nowNanos);
            protocol.onDisconnected("the client hung up", nowNanos);
        }
    }

    public void corruptMirror(long choice, boolean inValues, long nowNanos) {
        recorder.corrupt(choice, inValues, nowNanos);
        protocol.meter().onCorrupt(nowNanos);
        protocol.corruptMirror(choice, inValues, nowNanos);
    }
}
