package plaza.loadgen.report.model;

/** Why a view was sent again, as the client saw it. */
public enum RebuildReason implements Category {
    TOO_FAR_AHEAD,
    QUEUE_OVERFLOW,
    BACKLOG_ON_WAKING,
    KEY_DIGEST,
    VALUE_DIGEST,
    PARKED,
    RECONNECT,
    /** The client did not ask for the rebuild. */
    SERVER
}
