package plaza.loadgen.oracle;

import java.util.ArrayDeque;
import java.util.Deque;

/** What a client may take its fastest trip to be: no less than the fastest of all, and no more than the fastest of late. */
final class TransitBounds {
    private static final long MEMORY_NANOS = 5_000_000_000L;

    private record Arrival(long atNanos, long transitNanos) {}

    /** The recent arrivals that no later one has beaten, fastest first. */
    private final Deque<Arrival> fastest = new ArrayDeque<>();

    private long leastNanos;

    void add(long arrivedNanos, long scheduledNanos) {
        long transitNanos = arrivedNanos - scheduledNanos;
        leastNanos = isEmpty() ? transitNanos : Math.min(leastNanos, transitNanos);
        while (!isEmpty() && fastest.getLast().transitNanos() >= transitNanos) {
            fastest.removeLast();
        }
        fastest.add(new Arrival(arrivedNanos, transitNanos));
        while (fastest.getFirst().atNanos() <= arrivedNanos - MEMORY_NANOS) {
            fastest.removeFirst();
        }
    }

    boolean isEmpty() {
        return fastest.isEmpty();
    }

    long leastNanos() {
        return leastNanos;
    }

    long mostNanos() {
        return fastest.getFirst().transitNanos();
    }

    void clear() {
        fastest.clear();
    }
}
