package plaza.loadgen.run.live;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.OptionalDouble;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;

/**
 * How hard the generator worked after the warm-up, and whether that was so hard that the figures measure the generator.
 *
 * @param clients how many there were at once, on average
 * @param tickRateHz empty if the server does not tell it, or has none
 * @param busyShare how much of the time the busiest event loop ran
 * @param idleCoresPerLoop the CPU that nothing on the machine used, divided between the loops
 */
record GeneratorHealth(
        long clients, OptionalDouble tickRateHz, double framesPerSecond, double busyShare, double idleCoresPerLoop) {
    /** A loop that is busier than this reads its sockets when it gets round to them. */
    private static final double MOST_BUSY = 0.9;
    /** Lag below this is no cause for alarm at any tick rate: a scheduler's time slices come to as much. */
    private static final double LEAST_LIMIT_MILLIS = 25;

    private static final double LONGEST_LAG_MILLIS = 1000;
    private static final double USUAL_TICK_RATE_HZ = 20;
    /** Frames come in bursts, a tick apart, so a loop keeps up only if it needs about this share of the CPU at hand. */
    private static final double SAFE_UTILISATION = 0.5;
    /** A loop that lags while it uses less of the CPU at hand than this was not held up by its clients. */
    private static final double LEAST_TELLING_UTILISATION = 0.6;

    /** A loop that ran less than this had too little of the machine to tell what it could carry. */
    private static final double LEAST_TELLING_BUSY_SHARE = 0.1;

    /** A generator that acts a tick late also reads a tick late, and so cannot tell the server's delays from its own. */
    void judge(Figures total, Figures steady, Report.Builder report) {
        double limit = Math.max(1000 / tickRateHz.orElse(USUAL_TICK_RATE_HZ), LEAST_LIMIT_MILLIS);
        double lag = steady.histogram(Metric.GENERATOR_LAG).percentile(99);
        double longest = steady.histogram(Metric.GENERATOR_LAG).max();

        if (lag > limit) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    format(
                                    "The generator was saturated or held up: generator_lag.p99 was %.0f ms, and the limit is %.0f ms.",
                                    lag, limit)
                            + advice());
        } else if (longest > Math.max(LONGEST_LAG_MILLIS, 2 * limit)) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    format(
                            "The generator was held up for %.0f ms, and its clients with it. Run it on a quieter machine.",
                            longest));
        } else if (busyShare > MOST_BUSY) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    format("The generator was saturated: an event loop was busy %.0f%% of the time.", busyShare * 100)
                            + advice());
        } else if (lag > limit / 2) {
            report.warning(format(
                    "The generator was near its limit: up to %.0f ms of the higher latencies may be its own (generator_lag.p99).",
                    lag));
        } else if (longest > 2 * limit) {
            report.warning(format(
                    "The generator was held up for %.0f ms, so the very highest latencies, and short stalls, may be its own.",
                    longest));
        }
        double early = total.histogram(Metric.GENERATOR_LAG).percentile(99);
        if (lag <= limit && early > limit) {
            report.warning(format(
                    "The generator lagged by %.0f ms (p99) while it warmed up, which is in the whole run's latencies."
                            + " The steady figures leave that out.",
                    early));
        }
    }

    /** A server sends fewer frames to clients that lag, so the estimate goes by the frames that were really handled. */
    private String advice() {
        double utilisation = busyShare / Math.min(1, busyShare + idleCoresPerLoop);
        if (utilisation < LEAST_TELLING_UTILISATION) {
            return format(
                    " Its busiest event loop ran %.0f%% of the time, with CPU to spare. Use a quieter machine, or fewer clients.",
                    busyShare * 100);
        }
        if (busyShare < LEAST_TELLING_BUSY_SHARE) {
            return format(
                    " Its busiest event loop ran %.0f%% of the time, and other work took the CPU. Use a quieter machine.",
                    busyShare * 100);
        }
        double served =
                tickRateHz.isEmpty() ? clients : Math.min((double) clients, framesPerSecond / tickRateHz.getAsDouble());
        double fitting = served * SAFE_UTILISATION / utilisation;
        String estimate = fitting >= 1 ? " About " + Amounts.count(roundedDown(fitting), "client") + " would fit." : "";
        return estimate + " Use fewer clients, more cores, or several machines with --shard.";
    }

    /** To two significant digits, which is all that an estimate has. */
    private static long roundedDown(double count) {
        return new BigDecimal(count, new MathContext(2, RoundingMode.DOWN)).longValue();
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation would be a dependency of its own.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
