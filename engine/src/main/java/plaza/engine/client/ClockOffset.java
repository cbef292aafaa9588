package plaza.engine.client;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * How far a server's clock is ahead of the driver's, from the fastest trip in each direction, which are taken to be
 * equally long. Clients of one server on one thread and clock can share one: it then rests on all their pings, and a
 * client that is always served last in a tick cannot mistake that wait for a difference of clocks.
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the standard tag that hides a member.
public final class ClockOffset {
    /** More servers than a load balancer has. Beyond that, the one that was heard longest ago is forgotten. */
    private static final int MAX_CLOCKS = 1024;

    /**
     * When, on the driver's clock, a server's clock read zero, and when it was last known to run.
     *
     * @hidden
     */
    public record Sighting(long earliestZeroNanos, long latestZeroNanos, long runningNanos) {}

    private final List<ServerClock> known;
    private final long linkDelayNanos;
    private ServerClock clock = new ServerClock();

    /** Starts with no estimate. A client's welcome gives the first. */
    public ClockOffset() {
        this(new ArrayList<>(), 0);
    }

    private ClockOffset(List<ServerClock> known, long linkDelayNanos) {
        this.known = known;
        this.linkDelayNanos = linkDelayNanos;
    }

    /**
     * An offset for one client, which shares its pings only with those that have reached the same server. Takes the
     * least delay that the client's link adds in each direction.
     *
     * @hidden
     */
    public ClockOffset forOneClient(long leastDelayNanos) {
        return new ClockOffset(known, leastDelayNanos);
    }

    /**
     * The servers that the clients which share this have heard.
     *
     * @hidden
     */
    public List<Sighting> servers() {
        return known.stream().map(ServerClock::sighting).toList();
    }

    /** A time on the server's clock as a time on the driver's. */
    public long toLocalNanos(long serverNanos) {
        return serverNanos - clock.offsetNanos();
    }

    /** Takes one exchange's arrival minus departure in each direction, and so the offset plus or minus a trip. */
    void add(long upNanos, long downNanos, long nowNanos) {
        // A link's delay can be lowered while it is in use.
        long delayNanos = upNanos + downNanos < 2 * linkDelayNanos ? 0 : linkDelayNanos;
        if (!clock.agreesWith(upNanos - delayNanos, downNanos - delayNanos)) {
            clock = clockFor(upNanos - delayNanos, downNanos - delayNanos);
        }
        clock.add(upNanos, downNanos, delayNanos, nowNanos);
    }

    private ServerClock clockFor(long upNanos, long downNanos) {
        return known.stream()
                .filter(other -> other.agreesWith(upNanos, downNanos))
                .min(Comparator.comparingLong(other -> Math.abs(other.offsetNanos() - (upNanos - downNanos) / 2)))
                .orElseGet(this::newClock);
    }

    private ServerClock newClock() {
        if (known.size() == MAX_CLOCKS) {
            known.remove(Collections.min(
                    known, Comparator.comparingLong(other -> other.sighting().runningNanos())));
        }
        ServerClock fresh = new ServerClock();
        known.add(fresh);
        return fresh;
    }
}
