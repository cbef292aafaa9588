package plaza.engine.client;

/**
 * How far a server's clock is ahead of the driver's, from the fastest trip in each direction, which are taken to be
 * equally long. Clients of one server on one thread and clock can share one: it then rests on all their pings, and a
 * client that is always served last in a tick cannot mistake that wait for a difference of clocks.
 */
public final class ClockOffset {
    /** Two clocks 50 parts in a million apart drift a millisecond in two of these. */
    private static final long WINDOW_NANOS = 10_000_000_000L;

    private final RecentMinimum up = new RecentMinimum(WINDOW_NANOS);
    private final RecentMinimum down = new RecentMinimum(WINDOW_NANOS);

    /** Starts with no estimate. A client's welcome gives the first. */
    public ClockOffset() {}

    /** A time on the server's clock as a time on the driver's. */
    public long toLocalNanos(long serverNanos) {
        return serverNanos - (up.get() - down.get()) / 2;
    }

    /** Takes one exchange's arrival minus departure in each direction, and so the offset plus or minus a trip. */
    void add(long upNanos, long downNanos, long nowNanos) {
        // No trip takes negative time. Samples that say so are of two clocks: the server has started again.
        long tolerance = -10_000_000;
        if (!up.isEmpty() && (upNanos + down.get() < tolerance || downNanos + up.get() < tolerance)) {
            up.clear();
            down.clear();
        }
        up.add(upNanos, nowNanos);
        down.add(downNanos, nowNanos);
    }
}
