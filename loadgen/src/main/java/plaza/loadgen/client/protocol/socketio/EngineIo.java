package plaza.loadgen.client.protocol.socketio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.link.FrameType;
import plaza.loadgen.client.protocol.websocket.ClientConnection;
import plaza.loadgen.spec.template.JsonTrees;

/** Engine.IO's side of one connection: its handshake, its heartbeat, and the digit before each packet that it carries. */
final class EngineIo {
    /** What it tells the layer above. */
    interface Listener {
        void onHandshake();

        void onPacket(Packet packet);
    }

    private static final char OPEN = '0';
    private static final char CLOSE = '1';
    private static final char PING = '2';
    private static final String PONG = "3";
    private static final char MESSAGE = '4';
    private static final char NOOP = '6';

    private final ClientConnection connection;
    private final Listener listener;
    private final PacketDecoder decoder;

    /** Null until the handshake. */
    private @Nullable Heartbeat heartbeat;

    EngineIo(ClientConnection connection, Listener listener) {
        this.connection = connection;
        this.listener = listener;
        decoder = new PacketDecoder(connection.spec().webSocket().maxMessageBytes());
    }

    /** Whether a text message begins an event or an acknowledgement. */
    static boolean beginsEventOrAck(ByteBuffer text) {
        return text.remaining() > 1
                && text.get(text.position()) == MESSAGE
                && PacketDecoder.typeOf((char) text.get(text.position() + 1)).isEventOrAck();
    }

    /** Whether a text message is a handshake, of either layer, and so has session ids or {@code auth}. */
    static boolean isHandshake(String text) {
        return text.startsWith(String.valueOf(OPEN)) || text.startsWith("" + MESSAGE + Packet.Type.CONNECT.digit);
    }

    /** The packet of Socket.IO that a text message carries, if it is not one of Engine.IO's own. */
    static Optional<String> packetIn(String text) {
        return text.startsWith(String.valueOf(MESSAGE)) ? Optional.of(text.substring(1)) : Optional.empty();
    }

    void onText(String text) {
        char type = text.isEmpty() ? ' ' : text.charAt(0);
        if (heartbeat == null) {
            heartbeat = new Heartbeat(connection, pingLimitOf(type, text), connection::nowNanos);
            listener.onHandshake();
            return;
        }
        switch (type) {
            case MESSAGE -> decoder.onText(text.substring(1)).ifPresent(listener::onPacket);
            case PING -> {
                heartbeat.onPing();
                connection.sendOverhead(FrameType.TEXT, PONG.getBytes(UTF_8));
            }
            case CLOSE -> connection.close(Close.SHUTTING_DOWN, "the server closed the transport");
            case NOOP -> {}
            default -> throw new WireException("the server sent a message that is not Engine.IO's");
        }
    }

    void onBytes(ByteBuffer bytes) {
        decoder.onBytes(bytes).ifPresent(listener::onPacket);
    }

    void send(Packet packet) {
        EncodedPacket encoded = EncodedPacket.of(packet);
        String text = MESSAGE + encoded.text();
        if (packet.type().isEventOrAck()) {
            connection.sendText(text);
        } else {
            connection.sendOverhead(FrameType.TEXT, text.getBytes(UTF_8));
        }
        encoded.attachments().forEach(bytes -> connection.sendOverhead(FrameType.BINARY, bytes));
    }

    /** The longest time between two pings that a handshake allows. */
    private static Duration pingLimitOf(char type, String text) {
        Object handshake = type == OPEN
                ? JsonTrees.parse(text.substring(1)).map(Message::value).orElse(null)
                : null;
        if (handshake instanceof Map<?, ?> fields
                && fields.get("pingInterval") instanceof Number intervalMillis
                && fields.get("pingTimeout") instanceof Number timeoutMillis) {
            // The cast stops at 24 days, as JavaScript's timers do.
            return Duration.ofMillis(Math.max(1, (int) (intervalMillis.doubleValue() + timeoutMillis.doubleValue())));
        }
        throw new WireException(Close.PROTOCOL_ERROR, "the server's first message was not Engine.IO's handshake");
    }
}
