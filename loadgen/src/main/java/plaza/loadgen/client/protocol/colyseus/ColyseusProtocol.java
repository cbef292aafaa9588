package plaza.loadgen.client.protocol.colyseus;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.client.protocol.ProtocolListener;
import plaza.loadgen.client.protocol.colyseus.state.SchemaCache;
import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;
import plaza.loadgen.client.protocol.colyseus.state.StateMirror;
import plaza.loadgen.client.protocol.colyseus.state.StateObject;
import plaza.loadgen.client.protocol.colyseus.state.StateSchema;
import plaza.loadgen.client.protocol.colyseus.state.Versions;
import plaza.loadgen.client.protocol.websocket.ClientConnection;
import plaza.loadgen.client.protocol.websocket.HostedProtocol;
import plaza.loadgen.client.recording.MessageRedactor;
import plaza.loadgen.client.recording.RecordedMessage;
import plaza.loadgen.spec.workload.RoomSpec;

/** One client of a Colyseus room. It has joined once it has the room's whole state. */
public final class ColyseusProtocol implements HostedProtocol, StateMirror.Listener {

    private static final int CLOSE_CONSENTED = 4000;

    /** The close codes after which Colyseus's own client comes back. The last is a restart in development. */
    private static final Set<Integer> DROP_CODES = Set.of(Close.SHUTTING_DOWN, 1005, Close.LOST, 4010);

    private enum Phase {
        AWAITING_HANDSHAKE,
        AWAITING_STATE,
        JOINED
    }

    private final ClientConnection connection;
    private final SchemaCache schemas;
    private final Matchmaker matchmaker;
    private final RoomState state;
    private final RoomView view = new RoomView();
    private final SchemaReader in = new SchemaReader();

    private Phase phase = Phase.AWAITING_HANDSHAKE;
    private @Nullable StateSchema schema;

    public ColyseusProtocol(ClientConnection connection, SchemaCache schemas) {
        this.connection = connection;
        this.schemas = schemas;
        matchmaker = new Matchmaker(connection, RoomSpec.of(connection.spec()));
        state = new RoomState(connection.meter(), this);
    }

    /** Loads the library's classes, which would otherwise hold up the first clients and show in their times. */
    public static void warmUp() {
        MessagePackTrees.read(MessagePackTrees.write(Message.of("key", List.of("text", 1, 0.5, true))));
    }

    @Override
    public void connect(Connection unused) {
        phase = Phase.AWAITING_HANDSHAKE;
        if (state.hasMirror()) {
            connection.meter().onRebuildStarted(connection.nowNanos());
        }
        matchmaker.connect();
    }

    @Override
    public void onOpen(Connection unused) {
        // The room speaks first.
    }

    @Override
    public void onText(Connection unused, String text) {
        throw new WireException(Close.PROTOCOL_ERROR, "the server sends text, which Colyseus never does");
    }

    @Override
    public void onBytes(Connection unused, ByteBuffer bytes) {
        in.wrap(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        int first = in.peek();
        int opcode = Opcode.read(in);
        switch (opcode) {
            case Opcode.PATCH -> state.apply(bytes.array(), in.position(), in.remaining());
            case Opcode.DATA, Opcode.BYTES, Opcode.RESPONSE -> connection.deliver(() -> RoomMessages.read(opcode, in));
            case Opcode.JOIN -> onHandshake(Handshake.read(in, schemas));
            case Opcode.FULL_STATE -> onFullState(bytes.array(), in.position(), in.remaining());
            case Opcode.ERROR -> onError(RoomError.read(in));
            case Opcode.LEAVE -> connection.close(CLOSE_CONSENTED, "the room has told the client to leave");
            case Opcode.PING -> {}
            default ->
                throw new WireException(
                        Close.PROTOCOL_ERROR,
                        "a message starts with the byte " + first + ", as none does in Colyseus " + Versions.RANGE);
        }
        in.release();
    }

    @Override
    public void send(Connection unused, Message message) {
        connection.sendBytes(RoomMessages.write(message));
    }

    @Override
    public Message messageOf(String name, List<? extends @Nullable Object> arguments) {
        return RoomMessages.of(name, arguments);
    }

    /** A room keeps no seat for a client that says goodbye. */
    @Override
    public void onLeave(Connection unused) {
        connection.sendOverhead(FrameType.BINARY, new byte[] {Opcode.LEAVE});
    }

    @Override
    public boolean shouldReconnect(int code, String reason) {
        return DROP_CODES.contains(code)
                || (phase == Phase.AWAITING_HANDSHAKE && code >= CLOSE_CONSENTED && matchmaker.giveUpSeat());
    }

    @Override
    public boolean isResumed() {
        return matchmaker.isInFormerSeat();
    }

    /** The wait from the handshake to the state is a round trip, and no gap of the room's. */
    @Override
    public boolean isHeartbeat(ByteBuffer payload, boolean isText) {
        return !isText && payload.hasRemaining() && payload.get(payload.position()) == Opcode.JOIN;
    }

    @Override
    public ClientView view() {
        return view;
    }

    @Override
    public byte[] redact(RecordedMessage message, MessageRedactor redactor) {
        return RoomRedaction.of(message, redactor);
    }

    @Override
    public void onEnter(StateObject entity) {
        ProtocolListener bot = connection.listener();
        if (bot != null) {
            bot.onEnter(entity.id(), connection.nowNanos());
        }
    }

    @Override
    public void onLeave(StateObject entity) {
        ProtocolListener bot = connection.listener();
        if (bot != null) {
            bot.onLeave(entity.id(), connection.nowNanos());
        }
    }

    private void onHandshake(Handshake handshake) {
        if (phase != Phase.AWAITING_HANDSHAKE) {
            throw new WireException(Close.PROTOCOL_ERROR, "the room sends a second handshake");
        }
        phase = Phase.AWAITING_STATE;
        schema = handshake.schema();
        matchmaker.onSeated(handshake.reconnectionToken());
        connection.sendOverhead(FrameType.BINARY, new byte[] {Opcode.JOIN});
        if (schema == null) {
            join();
        }
    }

    private void onFullState(byte[] bytes, int offset, int length) {
        if (schema == null || phase == Phase.AWAITING_HANDSHAKE) {
            throw new WireException(Close.PROTOCOL_ERROR, "the room sends a state that it has not described");
        }
        boolean isRebuild = state.hasMirror();
        view.show(state.restart(schema), matchmaker.seat().sessionId());
        state.apply(bytes, offset, length);
        if (isRebuild) {
            connection.meter().onRebuild(connection.nowNanos());
        }
        if (phase == Phase.AWAITING_STATE) {
            join();
        }
    }

    private void join() {
        phase = Phase.JOINED;
        connection.joined();
        connection.deliver(() -> RoomMessages.joined(matchmaker.seat()));
    }

    /** An error does not end a session, but a room that has one for a newcomer has turned it away. */
    private void onError(RoomError error) {
        if (phase == Phase.AWAITING_HANDSHAKE) {
            matchmaker.onTurnedAway(error.toString());
        } else {
            connection.deliver(() -> RoomMessages.error(error));
        }
    }
}
