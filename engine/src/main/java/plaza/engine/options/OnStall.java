package plaza.engine.options;

/** What happens to a session whose link is clear but whose application has stopped acknowledging. */
public enum OnStall {
    /** Stop sending frames, and rebuild the session when it wakes. */
    PARK,
    /** Close the session. */
    CLOSE
}
