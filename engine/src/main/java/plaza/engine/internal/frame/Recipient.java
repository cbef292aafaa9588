package plaza.engine.internal.frame;

/** A session, as the frame stage sees it. */
public interface Recipient {
    Replica replica();

    /** Reads what {@link #serve} will, for a {@link CacheWarmer}. */
    long warm();

    /** Decides whether this tick has a frame, and if so assembles and keeps it. Called on any worker. */
    void serve(FrameAssembler assembler, boolean poolHasRoom);

    /** Gives what {@link #serve} kept to the transport. Called on the tick thread. */
    void handOver();
}
