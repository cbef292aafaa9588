package plaza.engine.api;

import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/**
 * A game or simulation. The engine calls it from one thread, so it needs no locks. A call about a session is given the
 * scene of that session's room, and the others that of the main room.
 */
public interface World {
    /** Describes the entities, commands and events. Called once, before anything else. */
    Schema declare(WorldSettings settings);

    /**
     * The side of the squares in which the engine keeps entities. It changes only speed, and is best where a square
     * holds about 45 entities. Called once, after {@link #declare}.
     */
    default double cellMetres(Space space) {
        return space.diagonal() / 32;
    }

    /** Fills the scene before the first tick. */
    default void start(Scene scene) {}

    /** Moves the world on by one tick, after that tick's joins and commands. A throw stops the server. */
    void tick(Scene scene);

    /**
     * Admits a new session by giving it observers, or calls {@link Session#refuse} or {@link Session#defer}. A client
     * that resumes keeps its session and does not come here again.
     */
    void admit(Scene scene, Session session);

    /** Acts on a command. A throw closes that session only. */
    default void command(Scene scene, Session session, Command command) {}

    /** Hears that a session has lost its connection. {@link #resumed} or {@link #leave} follows. */
    default void disconnected(Scene scene, Session session) {}

    /** Hears that a session has a connection again, just before its client is welcomed back. */
    default void resumed(Scene scene, Session session) {}

    /** Tidies up after an admitted session that has ended and can no longer be resumed. */
    default void leave(Scene scene, Session session) {}
}
