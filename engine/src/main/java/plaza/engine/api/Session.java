package plaza.engine.api;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import plaza.engine.catalog.EventType;

/** One client's stay in the world. It outlasts a lost connection for as long as the client can resume. */
public interface Session {
    /** The id in the client's first welcome, which stays the same when it resumes. */
    long id();

    /** Where the client connects from, or last did. Behind a proxy, that is the proxy's address. */
    InetSocketAddress address();

    /** The latest round trip, or nothing before the first. The server times them once a world has asked for one. */
    Optional<Duration> roundTrip();

    /** The name that the client gave. The load generator gives each client's number in the run. */
    String name();

    /** The credential that the client gave for the application to check, or an empty string. */
    String login();

    /** What statistics and captures call this session: its name, until {@link #setLabel}. */
    String label();

    /** Gives the session the application's own label. */
    void setLabel(String label);

    /**
     * Adds a view in which an entity appears within {@code enterRadius} and stays until it is beyond
     * {@code leaveRadius}. The gap keeps an entity that paces along the edge from coming and going every tick.
     */
    Observer observeSphere(double x, double y, double enterRadius, double leaveRadius);

    /** Adds a view of a rectangle, edges included. */
    Observer observeRegion(double minX, double minY, double maxX, double maxY);

    /** Adds a view of everything. */
    Observer observeAll();

    /**
     * Saves traffic by updating distant entities less often: those within {@code nearRadius} of an observer's centre on
     * every tick, those within {@code farRadius} on every second, and the rest on every fourth. Enters, leaves and events
     * are never delayed. Infinite radii end the tiers. A client on wire 1 gets every update whatever they are.
     */
    void setDistanceTiers(double nearRadius, double farRadius);

    /**
     * Names the entity that is this client's own. The client learns it when it joins or resumes, and in a world with
     * rooms or events, whenever it changes.
     */
    void setAvatar(long key);

    /** The client's own entity, or -1. */
    long avatar();

    /** Says which teams it is in, a bit for each. It starts in none, which is 0. */
    void setTeams(long teamMask);

    /** The teams that it is in. */
    long teams();

    /** Puts it in another room, with the observers and teams that it has. Its entities stay where they are. */
    void moveTo(Room room);

    /** The room that it is in. It starts in the main one. */
    Room room();

    /**
     * Sends it an event, with a value for each field in order: a {@link Number}, a {@link Boolean} or a {@link String}.
     * A session gets all its events once and in order, or is told how many it has missed.
     */
    void send(EventType type, Object... values);

    /** Keeps the application's own state with the session. */
    void attach(Object state);

    /** What {@link #attach} was given. Throws if it was not called, or with another class. */
    <T> T attachment(Class<T> type);

    /** Puts off the answer to its login. Call it in {@link World#admit}, and the client waits while the ticks go on. */
    Admission defer();

    /** Turns the client away during {@link World#admit} (code 4003), or throws it out later (code 1008). */
    void refuse(String reason);
}
