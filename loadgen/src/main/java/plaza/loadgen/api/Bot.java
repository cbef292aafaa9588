package plaza.loadgen.api;

/**
 * What one client does. Each client gets a new instance when it joins, made by a constructor that takes nothing, so a
 * bot keeps its state in ordinary fields. Every method does nothing unless it is overridden.
 *
 * <p>A bot is called only while its client is connected, awake and has its view, and never from inside another of its
 * calls. Thousands of bots share a thread, so one that throws, blocks or is slow ends the run as INVALID.
 */
public interface Bot {
    /** The server has admitted the client, and its first view has come. This is the first call. */
    default void onWelcome(Player me) {}

    /**
     * The client has lost its connection, and has a new one.
     *
     * @param isResumed whether the server has kept the session. If not, it knows the client as a new player.
     */
    default void onReconnect(Player me, boolean isResumed) {}

    /** Called ten times a second, or as {@link Player#thinkEvery} says. */
    default void think(Player me) {}

    /** A message has come. On plaza's protocol it is an event, such as {@code {event: hit, damage: 10}}. */
    default void onMessage(Player me, Message message) {}

    /** An entity has come into view. */
    default void onEnter(Player me, Entity entity) {}

    /** The entity with this key has gone out of view. */
    default void onLeave(Player me, long key) {}
}
