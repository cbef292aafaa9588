package plaza.engine.api;

/** One client's stay in the world. It outlasts a lost connection for as long as the client can resume. */
public interface Session {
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

    /** Names the entity that is this client's own. The client learns it when it joins or resumes. */
    void setAvatar(long key);

    /** The client's own entity, or -1. */
    long avatar();

    /** Keeps the application's own state with the session. */
    void attach(Object state);

    /** What {@link #attach} was given. Throws if it was not called, or with another class. */
    <T> T attachment(Class<T> type);

    /** Turns the client away during {@link World#admit} (code 4003), or throws it out later (code 1008). */
    void refuse(String reason);
}
