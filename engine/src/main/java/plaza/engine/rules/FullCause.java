package plaza.engine.rules;

/** Why a subscriber's view starts again from nothing. Every cause but {@link #JOIN} is a rebuild. */
public enum FullCause {
    /** The subscriber is new. */
    JOIN,
    /** The subscriber's digest differs from that of the frame it acknowledged. */
    DRIFT,
    /** The acknowledged frame has fallen out of history. */
    STALE,
    /** The subscriber came back from being parked, stalled or disconnected. */
    RESUME
}
