package plaza.loadgen.client.protocol;

/** Where a client stands with its server, whatever its protocol. */
public enum ClientState {
    /** Not started yet, or ended for good. */
    CLOSED,
    /** Waiting to connect again. */
    BACKING_OFF,
    CONNECTING,
    /** Connected, and waiting for the server to admit it. */
    JOINING,
    OPEN,
    /** Waiting for the server to answer its close. */
    LEAVING
}
