package plaza.loadgen.client.protocol.websocket;

import java.nio.ByteBuffer;
import plaza.loadgen.api.WebSocketProtocol;
import plaza.loadgen.client.protocol.ClientView;
import plaza.loadgen.client.recording.MessageRedactor;
import plaza.loadgen.client.recording.RecordedMessage;

/**
 * A protocol as {@link WebSocketClient} runs it, with what only plaza's own implementations may add. Those have the {@link
 * ClientConnection}, with its meter, clock and listener, and throw a {@link WireException} at what a server should not send.
 */
public interface HostedProtocol extends WebSocketProtocol {
    /** Runs something that the protocol has asked for, such as a timer's action. */
    default void run(Runnable action) {
        action.run();
    }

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
