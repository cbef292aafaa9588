package plaza.loadgen.report.model;

/** What became of the client time that a plan asked for. Time that a cohort gives up on purpose is in none of these. */
public enum ClientTime implements Category {
    SERVED,
    /** The client had no session. */
    DISCONNECTED,
    /** It had a session, and no frames to play. */
    NO_FRAMES,
    /** It had frames, and the world gave it no view. */
    NO_VIEW
}
