package plaza.engine.api;

/** A count of the application's own, which the server's statistics and metrics show. Any thread may add to it. */
public interface Counter {
    /** Adds an amount that is not negative. */
    void add(long amount);

    /** Adds one. */
    default void increment() {
        add(1);
    }
}
