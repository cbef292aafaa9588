package plaza.engine.api;

/** One of a session's views. A session sees what any of its observers sees. */
public interface Observer {
    /** Moves the view's centre, and stops following. */
    void moveTo(double x, double y);

    /** Keeps the view centred on an entity for as long as that lives. */
    void follow(long key);

    /** Ends this view. */
    void remove();

    /** False once removed, and from the start if the session had its {@code ObserversPerSession} already. */
    boolean isActive();
}
