package plaza.loadgen.oracle;

import plaza.engine.client.ClientListener;
import plaza.engine.client.DropReason;
import plaza.engine.client.Event;
import plaza.engine.client.Frame;

/** Tells two listeners. A {@link Spy} would do, but takes longer than the frames that it reports. */
record Both(ClientListener first, ClientListener second) implements ClientListener {
    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        first.onWelcome(sessionId, isResumed, nowNanos);
        second.onWelcome(sessionId, isResumed, nowNanos);
    }

    @Override
    public void onFrameArrived(Frame frame) {
        first.onFrameArrived(frame);
        second.onFrameArrived(frame);
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        first.onFrameApplied(frame, atNanos);
        second.onFrameApplied(frame, atNanos);
    }

    @Override
    public void onEntityEnter(long key) {
        first.onEntityEnter(key);
        second.onEntityEnter(key);
    }

    @Override
    public void onEntityLeave(long key) {
        first.onEntityLeave(key);
        second.onEntityLeave(key);
    }

    @Override
    public void onEvent(Event event, long atNanos) {
        first.onEvent(event, atNanos);
        second.onEvent(event, atNanos);
    }

    @Override
    public void onEventsMissed(long count) {
        first.onEventsMissed(count);
        second.onEventsMissed(count);
    }

    @Override
    public void onReliableApplied(long id, long nowNanos) {
        first.onReliableApplied(id, nowNanos);
        second.onReliableApplied(id, nowNanos);
    }

    @Override
    public void onUnderrun() {
        first.onUnderrun();
        second.onUnderrun();
    }

    @Override
    public void onRestart() {
        first.onRestart();
        second.onRestart();
    }

    @Override
    public void onDivergence(Frame frame) {
        first.onDivergence(frame);
        second.onDivergence(frame);
    }

    @Override
    public void onMirrorDropped(DropReason reason, long atNanos) {
        first.onMirrorDropped(reason, atNanos);
        second.onMirrorDropped(reason, atNanos);
    }

    @Override
    public void onRoundTrip(long nanos) {
        first.onRoundTrip(nanos);
        second.onRoundTrip(nanos);
    }

    @Override
    public void onClosed(int code, String reason, long nowNanos) {
        first.onClosed(code, reason, nowNanos);
        second.onClosed(code, reason, nowNanos);
    }
}
