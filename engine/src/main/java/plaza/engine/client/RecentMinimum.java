package plaza.engine.client;

/** The smallest sample of the last one or two windows, so that it follows a drifting clock or a changed route. */
final class RecentMinimum {
    private final long windowNanos;
    private long current = Long.MAX_VALUE;
    private long previous = Long.MAX_VALUE;
    private long windowStartNanos;

    RecentMinimum(long windowNanos) {
        this.windowNanos = windowNanos;
    }

    void add(long sample, long nowNanos) {
        if (isEmpty() || nowNanos - windowStartNanos >= windowNanos) {
            previous = current;
            current = sample;
            windowStartNanos = nowNanos;
        } else if (sample < current) {
            current = sample;
        }
    }

    boolean isEmpty() {
        return current == Long.MAX_VALUE;
    }

    long get() {
        return Math.min(current, previous);
    }

    void clear() {
        current = Long.MAX_VALUE;
        previous = Long.MAX_VALUE;
    }
}
