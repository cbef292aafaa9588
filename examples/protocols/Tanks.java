import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import plaza.loadgen.api.Connection;
import plaza.loadgen.api.Message;
import plaza.loadgen.api.WebSocketProtocol;

/**
 * The binary protocol of a tank game. A client gets a ticket over HTTP, and shows it in its first message. Each message
 * starts with a byte that gives its kind.
 *
 * <pre>plaza loadgen ws://127.0.0.1:3000/ --protocol examples/protocols/Tanks.java --bot examples/protocols/Driver.java</pre>
 */
public class Tanks implements WebSocketProtocol {
    private static final byte HELLO = 1;
    private static final byte WELCOME = 2;
    private static final byte MOVE = 3;
    private static final byte MOVED = 4;
    private static final byte HEARTBEAT = 5;

    private String ticket = "";

    @Override
    public void connect(Connection connection) {
        connection.request("GET", "/ticket?player=" + connection.id(), Map.of(), "", reply -> {
            if (reply.isOk()) {
                ticket = reply.body();
                connection.open();
            } else {
                connection.refused("no ticket: HTTP " + reply.status());
            }
        });
    }

    @Override
    public void onOpen(Connection connection) {
        byte[] text = ticket.getBytes(UTF_8);
        connection.sendBytes(
                ByteBuffer.allocate(1 + text.length).put(HELLO).put(text).array());
        connection.every(Duration.ofMillis(500), () -> connection.sendBytes(new byte[] {HEARTBEAT}));
    }

    @Override
    public void onBytes(Connection connection, ByteBuffer bytes) {
        byte kind = bytes.hasRemaining() ? bytes.get() : 0;
        if (kind == WELCOME) {
            connection.joined();
        } else if (kind == MOVED && bytes.remaining() == Integer.BYTES) {
            connection.deliver(() -> Message.of("type", "moved", "seq", bytes.getInt()));
        } else {
            connection.fail("a message of kind " + kind + " is unknown or cut short");
        }
    }

    /** Takes {@code {seq: 7, heading: 1.5}}, since a move is all that a tank can send. */
    @Override
    public void send(Connection connection, Message move) {
        connection.sendBytes(ByteBuffer.allocate(9)
                .put(MOVE)
                .putInt((int) move.getLong("seq"))
                .putFloat((float) move.get("heading"))
                .array());
    }
}
