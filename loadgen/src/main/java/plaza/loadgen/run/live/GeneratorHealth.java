package plaza.loadgen.run.live;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import plaza.engine.internal.http.ProcessUsage;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;

/** The generator's own effort over a run, and whether it was so great that the figures measure the generator. */
final class GeneratorHealth {
    /** A loop that is busier than this reads its sockets when it gets round to them. */
    private static final double MOST_BUSY = 0.9;
    /** Lag below this is no cause for alarm at any tick rate: a scheduler's time slices come to as much. */
    private static final double LEAST_LIMIT_MILLIS = 25;

    private static final double LONGEST_LAG_MILLIS = 1000;
    private static final int SPARE_DESCRIPTORS = 128;
    private static final String FIX = " Use fewer clients, more cores, or several machines with --shard.";

    private record Mark(long atNanos, ProcessUsage process, List<Long> loopCpuNanos) {
        Mark(ClientLoops fleet) {
            this(fleet.nowNanos(), ProcessUsage.now(), fleet.cpuNanos());
        }
    }

    private final ClientLoops fleet;
    private final Mark start;
    private Mark warm;
    private Mark end;

    GeneratorHealth(ClientLoops fleet) {
        this.fleet = fleet;
        start = new Mark(fleet);
        warm = start;
        end = start;
    }

    /** Throws unless this process may open a socket for each client. */
    static void requireDescriptors(int clients) {
        if (ManagementFactory.getOperatingSystemMXBean()
                instanceof com.sun.management.UnixOperatingSystemMXBean system) {
            long needed = system.getOpenFileDescriptorCount()
                    + clients
                    + SPARE_DESCRIPTORS / 4
                    + 4L * Runtime.getRuntime().availableProcessors();
            if (system.getMaxFileDescriptorCount() < needed) {
                throw new InputException(
                        "%s clients need %s file descriptors, and the limit is %s. Raise it with: ulimit -n %s"
                                .formatted(
                                        clients,
                                        needed,
                                        system.getMaxFileDescriptorCount(),
                                        needed + SPARE_DESCRIPTORS));
            }
        }
    }

    void markWarm() {
        warm = new Mark(fleet);
    }

    void markEnd() {
        end = new Mark(fleet);
    }

    /** CPU seconds are for the whole run, and the rates for the time after the warm-up. */
    GeneratorUsage usage(long steadyFrames) {
        ProcessUsage last = end.process();
        double steadySeconds = last.cpuSeconds() - warm.process().cpuSeconds();
        return new GeneratorUsage(
                last.cpuSeconds() - start.process().cpuSeconds(),
                steadySeconds * 1e9 / (end.atNanos() - warm.atNanos()),
                steadySeconds * 1e6 / steadyFrames,
                last.heapBytes(),
                last.directBytes(),
                last.rssBytes(),
                fleet.size());
    }

    /** A generator that acts a tick late also reads a tick late, and so cannot tell the server's delays from its own. */
    void judge(Figures total, Figures steady, double tickMillis, Report.Builder report) {
        double limit = Math.max(tickMillis, LEAST_LIMIT_MILLIS);
        double lag = steady.histogram(Metric.GENERATOR_LAG).percentile(99);
        double longest = steady.histogram(Metric.GENERATOR_LAG).max();
        double busiest = IntStream.range(0, fleet.size())
                .mapToDouble(i -> (double)
                                (end.loopCpuNanos().get(i) - warm.loopCpuNanos().get(i))
                        / (end.atNanos() - warm.atNanos()))
                .max()
                .orElseThrow();
        if (lag > limit) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    format(
                                    "The generator was saturated or held up: generator_lag.p99 was %.0f ms after the warm-up, and the limit is %.0f ms.",
                                    lag, limit)
                            + FIX);
        } else if (longest > Math.max(LONGEST_LAG_MILLIS, 2 * limit)) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    format(
                            "The generator was held up for %.0f ms, and its clients with it. Run it on a quieter machine.",
                            longest));
        } else if (busiest > MOST_BUSY) {
            report.invalid(
                    InvalidReason.Side.GENERATOR,
                    format("The generator was saturated: an event loop was busy %.0f%% of the time.", busiest * 100)
                            + FIX);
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

    @SuppressWarnings("AnnotateFormatMethod") // That annotation would be a dependency of its own.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
