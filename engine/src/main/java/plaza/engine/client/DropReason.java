package plaza.engine.client;

/** Why a client dropped its mirror. There is no message to ask for a rebuild: the next ack shows that one is needed. */
public enum DropReason {
    /** A frame was stamped too far ahead of the instant being drawn. */
    TOO_FAR_AHEAD,
    /** More frames waited than the playout buffer holds. */
    QUEUE_OVERFLOW,
    /** The client woke to a backlog that was not worth playing. */
    BACKLOG_ON_WAKING,
    /** The mirror's keys differed from the server's. */
    KEY_DIGEST,
    /** The mirror's values differed from the server's. */
    VALUE_DIGEST,
    /** The server parked the session. */
    PARKED,
    /** The connection ended. */
    RECONNECT
}
