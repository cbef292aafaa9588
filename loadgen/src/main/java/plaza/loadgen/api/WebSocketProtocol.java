package plaza.loadgen.api;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client speaks on a WebSocket. It turns the server's messages into {@link Message}s for a {@link Bot}, and the
 * bot's into the server's. Each client gets a new instance when it is to join, made by a constructor that takes nothing,
 * and keeps that instance over its reconnects.
 *
 * <p>Thousands of clients share a thread, so a protocol that throws, blocks or is slow ends the run as INVALID.
 */
public interface WebSocketProtocol {
    /** Begins each attempt to connect. It may make HTTP requests first, and must end in {@link Connection#open}. */
    default void connect(Connection connection) {
        connection.open();
    }

    /** The WebSocket is open. A protocol with a greeting sends it here, and calls {@link Connection#joined} on the answer. */
    default void onOpen(Connection connection) {
        connection.joined();
    }

    /** A text message has come. */
    default void onText(Connection connection, String text) {
        connection.deliver(() -> Message.text(text));
    }

    /** A binary message has come. The buffer is big-endian, and is valid only during the call. */
    default void onBytes(Connection connection, ByteBuffer bytes) {
        connection.deliver(() -> {
            byte[] copy = new byte[bytes.remaining()];
            bytes.get(copy);
            return Message.bytes(copy);
        });
    }

    /** Whether the server has kept the session through the last reconnect, which {@link Bot#onReconnect} passes on. */
    default boolean isResumed() {
        return false;
    }

    /** Encodes and sends a bot's message. A raw one travels as it is, and does not come here. */
    void send(Connection connection, Message message);

    /** The message that {@link Player#send(String, Object...)} stands for. */
    default Message messageOf(String name, List<? extends @Nullable Object> arguments) {
        throw new IllegalArgumentException(
                "This protocol's messages have no names. Send a whole one, such as Message.of(\"type\", \"" + name
                        + "\").");
    }

    /** The client is about to close its WebSocket for good, and may still say goodbye. */
    default void onLeave(Connection connection) {}

    /** The connection has ended with this close code, which is 1006 if it was lost or never made. */
    default void onClosed(int code, String reason) {}

    /**
     * Whether to connect again after a close that the client did not ask for. By default it does when the code tells of a
     * restart, an error or overload.
     */
    default boolean shouldReconnect(int code, String reason) {
        return code == 1001 || code == 1006 || (code >= 1011 && code <= 1014);
    }
}
