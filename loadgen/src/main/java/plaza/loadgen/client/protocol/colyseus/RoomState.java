package plaza.loadgen.client.protocol.colyseus;

import org.jspecify.annotations.Nullable;
import plaza.loadgen.client.protocol.ProtocolListener;
import plaza.loadgen.client.protocol.colyseus.state.StateMirror;
import plaza.loadgen.client.protocol.colyseus.state.StateObject;
import plaza.loadgen.client.protocol.colyseus.state.StateSchema;
import plaza.loadgen.client.protocol.websocket.ClientConnection;
import plaza.loadgen.report.model.Counter;

/** Applies a room's full states and patches to one client's mirror, and tells its meter and its bot what they did. */
final class RoomState implements StateMirror.Listener {
    private final ClientConnection connection;
    private @Nullable StateMirror mirror;
    private boolean isDropping;

    RoomState(ClientConnection connection) {
        this.connection = connection;
    }

    boolean hasMirror() {
        return mirror != null;
    }

    /** Starts an empty mirror for a full state. The old one's entities leave for the bot, but are no {@code leaves}. */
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
            connection.meter().onDivergence();
        }
    }

    @Override
    public void onEnter(StateObject entity) {
        count(Counter.ENTERS, 1);
        ProtocolListener bot = connection.listener();
        if (bot != null) {
            bot.onEnter(entity.id(), connection.nowNanos());
        }
    }

    @Override
    public void onLeave(StateObject entity) {
        count(Counter.LEAVES, isDropping ? 0 : 1);
        ProtocolListener bot = connection.listener();
        if (bot != null) {
            bot.onLeave(entity.id(), connection.nowNanos());
        }
    }

    @Override
    public void onUpdates(int count) {
        count(Counter.UPDATES, count);
    }

    private void count(Counter counter, int amount) {
        connection.meter().figures().count(counter, amount);
    }
}
