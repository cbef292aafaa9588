package plaza.engine.client;

/** What a client reports. Times are on the driver's clock. Every method does nothing unless it is overridden. */
public interface ClientListener {
    /** The server has admitted the client. {@link Client#catalog} is known from now on. */
    default void onWelcome(long sessionId, boolean isResumed, long nowNanos) {}

    /** A frame has come for the first time. It may yet be discarded unread. */
    default void onFrameArrived(Frame frame) {}

    /** A frame's records are in the mirror, which matches its digests. The time is the frame's instant. */
    default void onFrameApplied(Frame frame, long atNanos) {}

    /** A frame came after its instant. */
    default void onUnderrun() {}

    /** The timeline was lost, and the clock anchored again. */
    default void onRestart() {}

    /** The mirror did not match a frame's digest. It is dropped next. */
    default void onDivergence(Frame frame) {}

    /** The mirror is empty, and stays so until a full frame comes. */
    default void onMirrorDropped(DropReason reason, long atNanos) {}

    /** A ping was answered. The time that the server held the answer for its next tick is left out. */
    default void onRoundTrip(long nanos) {}

    /** The connection has ended, or could not be made. Code 1006 means that no close message came. */
    default void onClosed(int code, String reason, long nowNanos) {}
}
