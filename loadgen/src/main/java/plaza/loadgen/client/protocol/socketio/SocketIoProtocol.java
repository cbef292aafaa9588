package plaza.loadgen.client.protocol.socketio;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.websocket.ClientConnection;
import plaza.loadgen.client.protocol.websocket.HostedProtocol;
import plaza.loadgen.client.recording.MessageRedactor;
import plaza.loadgen.client.recording.RecordedMessage;
import plaza.loadgen.spec.workload.SocketIoSpec;

/** A client of one namespace, which joins, reconnects and recovers its session as Socket.IO's own client does. */
public final class SocketIoProtocol implements HostedProtocol, EngineIo.Listener {
    /** The ids with which a session could be taken over. */
    private static final Set<String> SESSION_FIELDS = Set.of("sid", "pid");

    private final ClientConnection connection;
    private final SocketIoSpec spec;
    private EngineIo engine;
    private boolean wasDisconnected;
    private boolean isRecovered;

    /** What a server with connection state recovery needs to resume the session: its id, and the last event's offset. */
    private final Map<String, String> recovery = new LinkedHashMap<>();

    public SocketIoProtocol(ClientConnection connection) {
        this.connection = connection;
        spec = SocketIoSpec.of(connection.spec(), connection.runsRequest());
        engine = new EngineIo(connection, this);
    }

    @Override
    public void connect(Connection unused) {
        connection.open(spec.path(), SocketIoSpec.queryFor("websocket"), Map.of());
    }

    @Override
    public void onOpen(Connection unused) {
        engine = new EngineIo(connection, this);
    }

    @Override
    public boolean isHeartbeat(ByteBuffer payload, boolean isText) {
        return !(isText && EngineIo.beginsEventOrAck(payload));
    }

    @Override
    public byte[] redact(RecordedMessage message, MessageRedactor redactor) {
        if (!message.isSent() && !message.isOverhead()) {
            redactor.learnSaved(() -> new RecordedSocket().decode(message).map(Events::toMessage));
        }
        return message.isText() && message.isOverhead() && EngineIo.isHandshake(message.toText())
                ? redactor.redactJson(message.toBytes(), field -> message.isSent() || SESSION_FIELDS.contains(field))
                : HostedProtocol.super.redact(message, redactor);
    }

    @Override
    public void onText(Connection unused, String text) {
        engine.onText(text);
    }

    @Override
    public void onBytes(Connection unused, ByteBuffer bytes) {
        engine.onBytes(bytes);
    }

    @Override
    public void send(Connection unused, Message message) {
        engine.send(Events.toPacket(message, spec.namespace()));
    }

    @Override
    public Message messageOf(String name, List<? extends @Nullable Object> arguments) {
        return Events.emit(name, arguments);
    }

    @Override
    public void onLeave(Connection unused) {
        engine.send(new Packet(Packet.Type.DISCONNECT, spec.namespace(), Packet.NO_ACK, null));
    }

    @Override
    public boolean shouldReconnect(int code, String reason) {
        return !wasDisconnected && !Close.isProtocolFault(code);
    }

    @Override
    public boolean isResumed() {
        return isRecovered;
    }

    @Override
    public void onHandshake() {
        Map<Object, @Nullable Object> auth = new LinkedHashMap<>(recovery);
        if (!connection.login().isEmpty()) {
            auth.put("token", connection.login());
        }
        auth.putAll((Map<?, ?>) requireNonNull(connection.fill(spec.auth())));
        engine.send(new Packet(Packet.Type.CONNECT, spec.namespace(), Packet.NO_ACK, auth.isEmpty() ? null : auth));
    }

    @Override
    public void onPacket(Packet packet) {
        // Such a server admits each client to the main namespace unasked, and gives it no id there.
        if (packet.type() == Packet.Type.CONNECT && packet.data() == null) {
            connection.refused(
                    "the server runs Socket.IO 2 or older, on Engine.IO 3, and plaza needs Socket.IO 3 or 4");
        } else if (packet.namespace().equals(spec.namespace())) {
            switch (packet.type()) {
                case CONNECT -> onConnect(Message.of(packet.data()));
                case CONNECT_ERROR -> onConnectError(Message.of(packet.data()));
                case EVENT, ACK -> onEventOrAck(packet);
                case DISCONNECT -> {
                    wasDisconnected = true;
                    connection.close(Close.NORMAL, "the server disconnected the client");
                }
            }
        }
    }

    private void onConnect(Message session) {
        if (session.has("pid") && session.at("pid").value() instanceof String id) {
            isRecovered = id.equals(recovery.put("pid", id));
        } else {
            isRecovered = false;
            recovery.clear();
        }
        connection.joined();
    }

    private void onConnectError(Message error) {
        Message reason = error.has("message") ? error.at("message") : error;
        connection.refused("connect_error in the namespace " + PlainText.quoted(spec.namespace()) + ": "
                + PlainText.quoted(reason.toString()));
    }

    private void onEventOrAck(Packet packet) {
        if (!recovery.isEmpty()
                && packet.ackId() == Packet.NO_ACK
                && packet.data() instanceof List<?> data
                && data.get(data.size() - 1) instanceof String offset) {
            recovery.put("offset", offset);
        }
        connection.deliver(() -> Events.toMessage(packet));
    }
}
