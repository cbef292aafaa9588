package plaza.loadgen.client;

import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.client.behaviour.ClientControls;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.client.recording.ClientRecorder;

/** One client. It passes time and the events of its link on to its protocol and its schedule, and records them. */
final class SyntheticClient implements ClientLink.Listener {
    final int id;
    final String cohort;
    final Protocol protocol;
    final ClientControls controls;
    /** Its place in the group's {@link DeadlineHeap}. */
    int heapIndex = -1;

    /** When an arrival's stay is over. Any other client may come back, and is kept until the run ends. */
    long stayEndsNanos = Long.MAX_VALUE;

    private final ClientGroup group;
    private final ClientLink link;
    private final ClientSchedule schedule;
    private final ClientRecorder recorder;

    /** Records what the link carries. Another protocol than plaza's records its messages itself, without their secrets. */
    private final ClientRecorder linkRecorder;

    SyntheticClient(ClientGroup group, int id, String cohort, ClientControls controls, ClientSchedule schedule) {
        this.group = group;
        this.id = id;
        this.cohort = cohort;
        this.controls = controls;
        this.schedule = schedule;
        link = controls.link();
        protocol = controls.protocol();
        recorder = controls.recorder();
        linkRecorder = recorder.messages().isOn() ? ClientRecorder.NONE : recorder;
        link.setListener(this);
    }

    boolean isLoggingIn() {
        return schedule.isLoggingIn();
    }

    long nextDueNanos() {
        return Math.min(schedule.nextDueNanos(), Math.min(link.nextDueNanos(), protocol.nextDueNanos()));
    }

    /** The schedule goes before the protocol, so that a ping which is due with a command rides on it. */
    void poll(long nowNanos) {
        recorder.onPoll(nowNanos);
        link.poll(nowNanos);
        schedule.runDue(nowNanos);
        ClientState before = protocol.state();
        protocol.poll(nowNanos);
        if (protocol.state() != before) {
            linkRecorder.event(EventKind.TIMEOUT, nowNanos);
        }
        notifyIfOpened(before, nowNanos);
    }

    /** Whether it has gone, after a stay that was over by this time. */
    boolean hasGoneBy(long nanos) {
        return stayEndsNanos <= nanos && protocol.state() == ClientState.CLOSED;
    }

    /** Leaves for good. */
    void dismiss(long nowNanos) {
        link.poll(nowNanos);
        schedule.end(nowNanos);
    }

    /** A wedged client cannot read the server's close, so the server's note ends its session. */
    void onNote(SessionNote note, long nowNanos) {
        recorder.note(note, nowNanos);
        if (protocol.meter().onNote(note, nowNanos) && link.isWedged()) {
            schedule.leave(EventKind.DISMISS, nowNanos);
            onDisconnected("closed by the server", nowNanos);
        }
    }

    @Override
    public void onConnected(long nowNanos) {
        recorder.event(EventKind.CONNECTED, nowNanos);
        ClientState before = protocol.state();
        protocol.onConnected(nowNanos);
        notifyIfOpened(before, nowNanos);
    }

    @Override
    public void onMessage(byte[] bytes, int offset, int length, long nowNanos) {
        group.heardNanos = nowNanos;
        linkRecorder.received(bytes, offset, length, nowNanos);
        ClientState before = protocol.state();
        protocol.onMessage(bytes, offset, length, nowNanos);
        notifyIfOpened(before, nowNanos);
    }

    @Override
    public void onDisconnected(String reason, long nowNanos) {
        linkRecorder.disconnected(reason, nowNanos);
        protocol.onDisconnected(reason, nowNanos);
    }

    @Override
    public void onSending(byte[] bytes, int length) {
        linkRecorder.sent(bytes, length);
    }

    @Override
    public boolean isFrame(byte[] bytes, int offset, int length) {
        return protocol.isFrame(bytes, offset, length);
    }

    @Override
    public void onActivity(long nowNanos) {
        group.runDue(this, nowNanos);
    }

    private void notifyIfOpened(ClientState before, long nowNanos) {
        if (before != ClientState.OPEN && protocol.state() == ClientState.OPEN) {
            schedule.onOpen(nowNanos);
        }
    }
}
