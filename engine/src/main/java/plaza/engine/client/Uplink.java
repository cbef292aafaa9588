package plaza.engine.client;

/** The driver's way to the server. Nothing that it does may call back into the client at once. */
public interface Uplink {
    /** Opens a connection. The driver then calls {@link Client#onConnected} or {@link Client#onDisconnected}. */
    void connect();

    /** Sends one message, which is valid only during the call. */
    void send(byte[] bytes, int length);

    /** Ends the connection. The client wants to hear no more of it. */
    void disconnect();

    /** Whether every message arrives, once and in order. */
    boolean isReliable();
}
