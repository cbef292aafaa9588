package plaza.engine.internal.support;

import java.util.SplittableRandom;

/** How long to wait before reconnecting: twice as long after each failure, and never the same as the next client. */
public final class Backoff {
    private static final long FIRST_NANOS = 250_000_000;
    private static final int MOST_DOUBLINGS = 5;

    private final SplittableRandom random;
    private int failures;

    public Backoff(SplittableRandom random) {
        this.random = random;
    }

    public long nextNanos() {
        long ceiling = FIRST_NANOS << Math.min(failures++, MOST_DOUBLINGS);
        return random.nextLong(ceiling / 2, ceiling);
    }

    public void reset() {
        failures = 0;
    }
}
