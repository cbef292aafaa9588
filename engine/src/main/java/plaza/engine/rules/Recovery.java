package plaza.engine.rules;

/** What the server takes a client to hold when it works out the next frame. */
public enum Recovery {
    /** Only what the client holds whichever unacknowledged frames were lost, so one frame repairs any loss. */
    PROVEN,
    /** The last acknowledged frame. */
    ACK,
    /** The last frame sent, whether or not it arrived. */
    NAIVE
}
