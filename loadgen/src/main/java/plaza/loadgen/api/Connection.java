package plaza.loadgen.api;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One client's way to its server, as its {@link WebSocketProtocol} uses it. It works only inside the protocol's own calls. */
public interface Connection {
    /** The client's number in the whole run, from 0. */
    int id();

    /** The client's line of {@code --tokens}, or else the run's token, or an empty string. */
    String login();

    /** A cell of the client's row in the run's data file. */
    String data(String column);

    /**
     * Makes an HTTP request over the client's link, in place of any that is under way. If no answer comes, the client starts
     * again with {@link WebSocketProtocol#connect}.
     *
     * @param url whole, or relative to the server's
     * @param body sent as JSON unless the headers give another {@code Content-Type}, or an empty string for none
     */
    void request(String method, String url, Map<String, String> headers, String body, Consumer<HttpReply> onReply);

    /** Opens the WebSocket at the run's URL. */
    default void open() {
        open("", Map.of(), Map.of());
    }

    /** Opens it at a path that is relative to the URL's, with these query parameters and headers beside the run's. */
    void open(String path, Map<String, String> query, Map<String, String> headers);

    /** The server has admitted the client. This ends its {@code join_time}, and starts its bot. */
    void joined();

    /** Gives a message to the client's bot. It is made during this call, and only if a bot will read it. */
    void deliver(Supplier<Message> message);

    /** Sends a text message. */
    void sendText(String text);

    /** Sends a binary message. */
    void sendBytes(byte[] bytes);

    /** Does something once, after at least a millisecond, unless the connection has ended by then. */
    void after(Duration delay, Runnable action);

    /** Does something after each period until the connection ends, such as sending a heartbeat. */
    void every(Duration period, Runnable action);

    /** Gives the connection up as lost, so that the client connects again after a wait. */
    void reconnect(String reason);

    /** The server will not have this client, which counts as refused and does not try again. */
    void refused(String reason);

    /** The server has broken the protocol. The client closes with code 1002, and the run is INVALID. */
    void fail(String reason);
}
