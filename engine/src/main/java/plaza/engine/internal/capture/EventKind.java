package plaza.engine.internal.capture;

/** What can happen to a client. A kind's place in this list is its code in the file, and a new one makes a new format. */
public enum EventKind {
    /** Introduces a synthetic client, before any other event of its own. */
    CLIENT,
    /** A message from the server. */
    DOWN,
    /** A message to the server. */
    UP,
    JOIN,
    /** The client leaves, as its schedule says. */
    DEPART,
    /** The client is made to leave, because the run is over or the server has closed it. */
    DISMISS,
    CONNECTED,
    DISCONNECTED,
    /** A timer of the client's made it connect again, or give up on a silent server. */
    TIMEOUT,
    COMMAND,
    PAUSE,
    WAKE,
    /** The client reads its socket at another speed. */
    PACE,
    HANG_UP,
    CORRUPT,
    /** What the server's statistics said about one of the client's sessions. */
    NOTE,
    /** The application's name for the session. */
    LABEL,
    /** A WebSocket message from a server that is not plaza. This and all that follow are only in format 2. */
    RECEIVED,
    SENT,
    /** A WebSocket frame that is no message has come, such as a pong. */
    CONTROL_FRAME,
    /** The client pings a quiet server. */
    PING,
    /** The client has all that it joined for. */
    ADMITTED,
    CLOSED,
    /** The close before it came in place of an admission, and the client will not try again. */
    TURNED_AWAY,
    /** The client has lost the connection that kept its mirror, and tries for another. */
    REBUILDING,
    /** A time that a bot has measured. */
    SAMPLE,
    /** An amount that is added to a counter, and that no other event implies. */
    COUNT,
    /** An HTTP step has failed, so the client will not connect. */
    LOGIN_FAILED
}
