package plaza.engine.internal.stats;

/** One thread's counts. */
@SuppressWarnings("EnumOrdinal") // An array is the one enum map that holds primitives.
public final class Counters {
    /** A cache line at each end keeps two workers' counts from sharing one. */
    private static final int PADDING = 8;

    private final long[] counts = new long[Stat.values().length + 2 * PADDING];

    public void add(Stat stat) {
        add(stat, 1);
    }

    public void add(Stat stat, long count) {
        counts[PADDING + stat.ordinal()] += count;
    }

    public long get(Stat stat) {
        return counts[PADDING + stat.ordinal()];
    }
}
