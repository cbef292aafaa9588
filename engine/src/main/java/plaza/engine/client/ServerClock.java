package plaza.engine.client;

/** What the exchanges with one server's process show of its clock. A trip is an arrival minus a departure. */
final class ServerClock {
    /** Two clocks 50 parts in a million apart drift a millisecond in two of these. */
    private static final long WINDOW_NANOS = 10_000_000_000L;

    private static final long TOLERANCE_NANOS = 2_000_000;

    private final RecentMinimum up = new RecentMinimum(WINDOW_NANOS);
    private final RecentMinimum down = new RecentMinimum(WINDOW_NANOS);

    // The same without the delay that a link is known to add, and so the closest bounds on the offset.
    private final RecentMinimum bareUp = new RecentMinimum(WINDOW_NANOS);
    private final RecentMinimum bareDown = new RecentMinimum(WINDOW_NANOS);

    private long runningNanos = Long.MIN_VALUE;

    long offsetNanos() {
        return (up.get() - down.get()) / 2;
    }

    /** No trip takes negative time, so an exchange that would imply one was with another clock. */
    boolean agreesWith(long bareUpNanos, long bareDownNanos) {
        return !up.isEmpty()
                && bareUpNanos + bareDown.get() >= -TOLERANCE_NANOS
                && bareDownNanos + bareUp.get() >= -TOLERANCE_NANOS;
    }

    void add(long upNanos, long downNanos, long linkDelayNanos, long nowNanos) {
        up.add(upNanos, nowNanos);
        down.add(downNanos, nowNanos);
        bareUp.add(upNanos - linkDelayNanos, nowNanos);
        bareDown.add(downNanos - linkDelayNanos, nowNanos);
        runningNanos = Math.max(runningNanos, nowNanos - upNanos - downNanos);
    }

    ClockOffset.Sighting sighting() {
        return new ClockOffset.Sighting(-bareUp.get(), bareDown.get(), runningNanos);
    }
}
