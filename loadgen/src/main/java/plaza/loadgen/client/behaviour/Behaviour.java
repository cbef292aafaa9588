package plaza.loadgen.client.behaviour;

/**
 * What one client does. It has no clock: it names its next deadline, and takes that deadline as the time of what it
 * does then, so a late generator shows in the latencies and never moves the schedule.
 */
public interface Behaviour {
    /** Only listens. */
    Behaviour NONE = new Behaviour() {
        @Override
        public long nextDueNanos() {
            return Long.MAX_VALUE;
        }

        @Override
        public void runDue(long nowNanos) {}
    };

    /** When to call {@link #runDue} next, or {@link Long#MAX_VALUE}. Any other call may change it. */
    long nextDueNanos();

    /** Does all that is due by now. */
    void runDue(long nowNanos);

    /** The server has admitted the client for the first time since it was scheduled to join, at {@code joinNanos}. */
    default void onJoined(long joinNanos, long nowNanos) {}

    /** The client is open, after a join or a reconnect. */
    default void onOpen(long nowNanos) {}

    /** The client has left. Its schedule may have it join again. */
    default void onLeft(long nowNanos) {}

    /** Whether what the protocol does can change its deadline too. It is then run at every poll, before the protocol. */
    default boolean reactsToProtocol() {
        return false;
    }

    /** Whether the client should leave now, ahead of its schedule. */
    default boolean wantsToLeave() {
        return false;
    }
}
