package plaza.loadgen.client.protocol.colyseus;

import org.jspecify.annotations.Nullable;
import plaza.loadgen.client.protocol.colyseus.state.StateMirror;
import plaza.loadgen.client.protocol.colyseus.state.StateObject;
import plaza.loadgen.client.protocol.colyseus.state.StateSchema;
import plaza.loadgen.client.protocol.websocket.MessageMeter;
import plaza.loadgen.report.model.Counter;

/** Applies a room's full states and patches to one client's mirror, and tells its meter and a listener what they did. */
final class RoomState implements StateMirror.Listener {
    private final MessageMeter meter;
    private final StateMirror.Listener listener;
    private @Nullable StateMirror mirror;
    private boolean isDropping;

    RoomState(MessageMeter meter, StateMirror.Listener listener) {
        this.meter = meter;
        this.listener = listener;
    }

    boolean hasMirror() {
        return mirror != null;
    }

    /** Starts an empty mirror for a full state. The old one's entities leave for the listener, but are no {@code leaves}. */
    StateMirror restart(StateSchema schema) {
        if (mirror != null) {
            isDropping = true;
            mirror.clear();
            isDropping = false;
        }
        mirror = new StateMirror(schema, this);
        return mirror;
    }

    void apply(byte[] bytes, int offset, int length) {
        count(Counter.FRAMES, 1);
        if (mirror == null ? length > 0 : !mirror.apply(bytes, offset, length)) {
            meter.onDivergence();
        }
    }

    @Override
    public void onEnter(StateObject entity) {
        count(Counter.ENTERS, 1);
        listener.onEnter(entity);
    }

    @Override
    public void onLeave(StateObject entity) {
        count(Counter.LEAVES, isDropping ? 0 : 1);
        listener.onLeave(entity);
    }

    @Override
    public void onUpdates(int count) {
        count(Counter.UPDATES, count);
        listener.onUpdates(count);
    }

    private void count(Counter counter, int amount) {
        meter.countDecoded(counter, amount);
    }
}
