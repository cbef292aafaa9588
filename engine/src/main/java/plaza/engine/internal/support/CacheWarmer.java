package plaza.engine.internal.support;

/**
 * Takes the sums of {@code warm()} methods, so that the compiler keeps their reads.
 *
 * <p>Between two ticks, most of the server's state leaves the cache. A stage that meets it one session at a time waits for
 * each miss in turn. So a stage first reads a word of what it will need for a whole chunk, in a loop so short that the
 * processor fetches many lines at once. That stands in for the prefetch instruction which the JVM lacks.
 */
public final class CacheWarmer {
    public static final int WORDS_PER_LINE = 8;

    @SuppressWarnings("UnusedVariable")
    private long sink;

    public void keep(long sum) {
        sink = sum;
    }
}
