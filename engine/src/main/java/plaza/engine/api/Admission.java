package plaza.engine.api;

/**
 * The answer to a login that {@link Session#defer} has put off. Any thread may give it, and only the first counts.
 * After 10 s without one, the client is refused.
 */
public interface Admission {
    /**
     * Lets the client in. The next tick runs {@code setUp}, which does what {@link World#admit} otherwise would. It is
     * not run if the client has gone or the time is up.
     */
    void accept(Runnable setUp);

    /** Turns the client away, with code 4003. */
    void refuse(String reason);
}
