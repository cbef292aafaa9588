package plaza.engine.internal.session;

import java.time.Duration;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.OnStall;

/**
 * The options that govern sessions, in ticks.
 *
 * @param stallTicks how long a run of denied frames may last before the session is parked or closed
 * @param lagBoundTicks the age of the oldest unacknowledged frame beyond which frames are denied
 */
public record SessionPolicy(
        int tickRateHz,
        int pingTicks,
        long stallTicks,
        int lagBoundTicks,
        long silenceTicks,
        long parkedTicks,
        int history,
        boolean parks) {

    /** Less than the 15 s after which a client gives up on a silent server. */
    static final int LOGIN_SECONDS = 10;

    private static final int HELLO_SECONDS = 5;
    private static final int RESUME_SECONDS = 60;

    public static SessionPolicy of(EngineOptions options, int tickRateHz) {
        int pingHz = options.get(EngineOptions.PING_HZ);
        long stallTicks = Math.max(8, ticks(options.get(EngineOptions.CLOSE_STALLED_AFTER), tickRateHz));
        // Over a common denominator, so that no rounding adds a tick: (allowance + 1 / pingHz) * tickRateHz.
        long lag = ceilDiv(
                (options.get(EngineOptions.LAG_SKIP_RTT_ALLOWANCE_MS) * (long) pingHz + 1000) * tickRateHz,
                1000L * pingHz);
        int lagBound = (int) Math.max(5, lag + 2);
        return new SessionPolicy(
                tickRateHz,
                (int) ceilDiv(tickRateHz, pingHz),
                stallTicks,
                lagBound,
                Math.max(stallTicks, ceilDiv(3L * tickRateHz, pingHz)),
                ticks(options.get(EngineOptions.CLOSE_PARKED_AFTER), tickRateHz),
                // The bound lets out one frame more than its age, and the baseline comes before those.
                Math.max(options.get(EngineOptions.BASELINE_HISTORY), lagBound + 2),
                options.get(EngineOptions.ON_STALL) == OnStall.PARK);
    }

    /** How long a released key stays unused: longer than any frame can be on its way. */
    public long quarantineTicks() {
        return stallTicks + 1;
    }

    long helloTicks() {
        return (long) HELLO_SECONDS * tickRateHz;
    }

    long loginTicks() {
        return (long) LOGIN_SECONDS * tickRateHz;
    }

    long resumeTicks() {
        return (long) RESUME_SECONDS * tickRateHz;
    }

    private static long ticks(Duration duration, int tickRateHz) {
        return duration.getSeconds() * tickRateHz + ceilDiv((long) duration.getNano() * tickRateHz, 1_000_000_000);
    }

    private static long ceilDiv(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
