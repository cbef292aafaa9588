package plaza.loadgen.client.protocol.websocket;

import java.nio.ByteBuffer;
import plaza.loadgen.api.WebSocketProtocol;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.client.recording.MessageRedactor;
import plaza.loadgen.client.recording.RecordedMessage;

/**
 * What only plaza's own implementations may add. Each is made with its {@link ClientConnection}, which has the meter, the
 * clock and the bot's listener. It throws a {@link WireException} at what the server should not have sent.
 */
public interface BuiltInProtocol extends WebSocketProtocol {
    default ClientView view() {
        return ClientView.NONE;
    }

    /** Gives a payload as a capture may hold it. */
    default byte[] redact(RecordedMessage message, MessageRedactor redactor) {
        return redactor.redact(message.toBytes(), message.isText());
    }

    /**
     * Whether a payload is a heartbeat or other overhead, and so is not among the {@code messages}. Reading must not move it.
     */
    default boolean isHeartbeat(ByteBuffer payload, boolean isText) {
        return false;
    }
}
