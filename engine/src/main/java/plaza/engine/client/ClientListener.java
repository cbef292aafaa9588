package plaza.engine.client;

/** What a client reports. Times are on the driver's clock. Every method does nothing unless it is overridden. */
public interface ClientListener {
    /** The server has admitted the client. {@link Client#catalog} is known from now on. */
    default void onWelcome(long sessionId, boolean isResumed, long nowNanos) {}

    /** A frame has come for the first time. It may yet be discarded unread. */
    default void onFrameArrived(Frame frame) {}

    /** A frame's records are in the mirror, which matches its digests. The time is the frame's instant. */
    default void onFrameApplied(Frame frame, long atNanos) {}

    /** An entity is in the mirror that was not. All the frame's records are in by now, and its leaves have been told. */
    default void onEntityEnter(long key) {}

    /** An entity is in the mirror no more. Each enter has one leave, even if the whole mirror is dropped. */
    default void onEntityLeave(long key) {}

    /**
     * An event's instant has come, which is just after that of its tick's frame. When a connection ends, those that have
     * arrived are told at once.
     */
    default void onEvent(Event event, long atNanos) {}

    /** This many events were given up, just before the next one, because the client was too far behind. */
    default void onEventsMissed(long count) {}

    /** The server has applied every reliable command up to the one with this id. */
    default void onReliableApplied(long id, long nowNanos) {}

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
