package plaza.loadgen.run.live;

import plaza.engine.client.ClockOffset;

/**
 * When a server's process ran, by {@link System#nanoTime}. A server's own clock counts from its start, so that start
 * tells it from the other servers at its address.
 *
 * @param untilNanos the latest time at which it is known to have been running
 */
record ServerLifetime(long earliestStartNanos, long latestStartNanos, long untilNanos) {
    private static final long MARGIN_NANOS = 10_000_000;

    /** Far more than two working clocks drift apart. */
    private static final double DRIFT = 0.0005;

    /** Takes the time at which the clients' clock read zero. */
    static ServerLifetime of(ClockOffset.Sighting seen, long originNanos) {
        return new ServerLifetime(
                originNanos + seen.earliestZeroNanos(),
                originNanos + seen.latestZeroNanos(),
                originNanos + seen.runningNanos());
    }

    boolean mayBeSameAs(ServerLifetime other) {
        long margin = MARGIN_NANOS + (long) (DRIFT * Math.abs(untilNanos - other.untilNanos));
        return earliestStartNanos <= other.latestStartNanos + margin
                && other.earliestStartNanos <= latestStartNanos + margin;
    }

    /** Whether this one may have started only once the other had stopped. */
    boolean mayFollow(ServerLifetime other) {
        return latestStartNanos > other.untilNanos;
    }

    /** Whether both were certainly running at one time. */
    boolean overlaps(ServerLifetime other) {
        return !mayFollow(other) && !other.mayFollow(this);
    }

    ServerLifetime lastingUntil(long nanos) {
        return new ServerLifetime(earliestStartNanos, latestStartNanos, Math.max(untilNanos, nanos));
    }
}
